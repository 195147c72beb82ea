//! Diagrams of charts.

use crate::rig::load;
use ringer_bots::diagram::Diagram;

#[test]
fn boxes_nest_without_overlap_and_arrows_join_their_states() {
    let diagram = Diagram::of(&load(include_str!("../../../data/bots/brawler.ron")).unwrap());
    for (index, outer) in diagram.frames.iter().enumerate() {
        let later = &diagram.frames[index + 1..];
        let (inside, after) =
            later.split_at(later.iter().take_while(|f| f.depth > outer.depth).count());
        assert!(
            inside.iter().all(|f| f.min.cmpgt(outer.min).all() && f.max.cmplt(outer.max).all())
        );
        assert!(after.iter().all(|f| f.min.y > outer.max.y));
        assert!(outer.max.cmplt(diagram.size).all());
    }
    for arrow in &diagram.arrows {
        let [tail, bend, _, tip] = arrow.points;
        assert!(bend.x > tail.x.max(tip.x));
        assert!(diagram.frames.iter().any(|f| f.max.x == tip.x && f.lines[0].at.y == tip.y));
    }
}

#[test]
fn names_are_escaped_in_both_formats() {
    let chart = load(r#"(states: [(name: "<a> & \"b\"", transitions: [(on: "hurt", when: Below(measure: Ammo, value: 1), to: "end")]), (name: "end")])"#).unwrap();
    assert!(Diagram::of(&chart).to_svg().contains("&lt;a&gt; &amp; &quot;b&quot;</text>"));
    assert_eq!(
        chart.to_mermaid(),
        r##"flowchart TB
    start0((" ")) --> s1
    s1("#60;a#62; #38; #34;b#34;")
    s2("end")
    s1 -->|"on hurt if Ammo #60; 1"| s2
"##
    );
}
