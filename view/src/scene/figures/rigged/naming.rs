//! What the usual names of bones and meshes mean.

use ringer_game::models::words_of;

/// The joints of an arm and of a leg, from the body outwards, by how their names end.
pub const ARM: [&[&str]; 3] = [
    &["upperarm", "uparm", "arm"],
    &["forearm", "lowerarm", "elbow"],
    &["hand", "wrist", "palm", "fist"],
];
pub const LEG: [&[&str]; 3] = [
    &["thigh", "upperleg", "upleg", "leg"],
    &["shin", "calf", "lowerleg", "knee", "leg"],
    &["foot", "ankle"],
];

/// Words in the names of a rig's handles, which move no skin.
const HANDLES: &str = "ik fk pole target ctrl control mch tweak roll end vis";
const WEAPONS: &str = "sword shield gun pistol rifle shotgun revolver axe bow crossbow knife dagger staff wand spear hammer weapon";
const HANDS: &str = "hand hands fist glove gauntlet finger thumb palm";

fn has_any(name: &str, list: &str) -> bool {
    words_of(name).iter().any(|word| list.split(' ').any(|it| it == word))
}

pub fn is_weapon(name: &str) -> bool {
    has_any(name, WEAPONS)
}

pub fn is_hand(name: &str) -> bool {
    has_any(name, HANDS)
}

/// Whether a node below a hand marks where it holds things.
pub fn is_socket(name: &str) -> bool {
    has_any(name, "grip handslot slot socket weapon")
}

/// A bone's side, where 0 is the left, and its name without side, numbers and punctuation.
pub fn sided(name: &str) -> Option<(usize, String)> {
    let mut words = words_of(name);
    let side_of = |word: &str| ["l", "r", "left", "right"].iter().position(|&it| it == word);
    let mut side = words.iter().find_map(|word| side_of(word));
    words.retain(|word| side_of(word).is_none() && !word.chars().all(char::is_numeric));
    words.retain(|word| !["jnt", "joint", "bone", "def"].contains(&word.as_str()));
    let part = words.concat();
    side = side.or_else(|| ["left", "right"].iter().position(|it| part.contains(it)));
    Some((side? % 2, part)).filter(|_| !has_any(name, HANDLES))
}

/// Whether `part`, from [`sided`], has the `ending`. A bare `arm` or `leg` is not the end of a
/// longer name for another joint.
pub fn is_called(part: &str, ending: &str) -> bool {
    let longer = ARM.iter().chain(&LEG).flat_map(|endings| endings.iter());
    let mut longer = longer.filter(|other| other.len() > ending.len() && other.ends_with(ending));
    part.ends_with(ending) && !longer.any(|other| part.ends_with(other))
}
