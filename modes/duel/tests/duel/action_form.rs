//! The editor's form for an action.

use fyrox::core::reflect::Reflect;
use ringer_duel::ActionAsset;
use ringer_duel::combat::{Action, Slot, Step};
use ringer_game::tuning::Tunable;

/// Those of the fields in `names` that the form shows for `owner`.
fn shown(owner: &dyn Reflect, names: &str) -> String {
    let mut all = Vec::new();
    owner.fields_ref(&mut |fields| {
        let fields = fields.iter().filter(|field| ActionAsset::has_effect(field.tag, owner));
        all.extend(fields.map(|field| field.name.to_owned()));
    });
    names.split(' ').filter(|name| all.iter().any(|it| it == name)).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_field_is_shown_only_while_it_has_an_effect() {
    let step = Step::default();
    let action = |slot, steps| {
        shown(&Action { slot, steps, ..Action::default() }, "speed model sounds combo_s")
    };
    assert_eq!(action(Slot::Move, vec![]), "speed");
    assert_eq!(action(Slot::Melee, vec![step; 2]), "model sounds combo_s");
    assert_eq!(action(Slot::Ranged, vec![step]), "sounds");
    let fields = "bolt_speed knockback_m";
    assert_eq!(shown(&step, fields), "");
    assert_eq!(shown(&Step { bolts: 1, stagger_s: 0.1, ..step }, fields), fields);
}
