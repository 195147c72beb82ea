//! The same server and clients over real UDP sockets on this machine.

use ringer_net::link::UdpLink;
use ringer_online::client::{LanSearch, open_link};
use ringer_online::server::{HostedServer, Server, ServerConfig, bind};
use ringer_rig::rig::{Rig, config, profile, shoot_on_sight, tallies};
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::Command;
use std::net::Ipv4Addr;

fn on_loopback(rig: &Rig) -> ServerConfig {
    let arena = Yard::open(&shipped()).save_in(rig.folder.path(), "loopback");
    config(|config| {
        (config.bind, config.port, config.arenas) =
            (Some(Ipv4Addr::LOCALHOST.into()), 0, vec![arena])
    })
}

/// Time is still virtual: loopback delivers before `send` returns.
fn over_udp() -> Rig {
    let mut rig = Rig::plain(|_| {});
    let config = on_loopback(&rig);
    let (link, address) = bind(&config).unwrap();
    rig.server = Server::new(&rig.content, &rig.state, config, Box::new(link), rig.now).unwrap();
    rig.address = address;
    rig
}

fn dial(rig: &mut Rig, name: &str) -> usize {
    rig.dial_over(&profile(name), open_link(rig.address, Default::default()).unwrap())
}

#[test]
fn one_client_kills_the_other_who_respawns_and_all_three_agree_on_the_score() {
    let mut rig = over_udp();
    let (ada, bo) = (dial(&mut rig, "Ada"), dial(&mut rig, "Бо"));
    rig.until("both are in", |rig| rig.is_in(ada) && rig.is_in(bo));
    rig.begin();
    rig.steer(ada, shoot_on_sight);
    rig.until("the victim sees their death", |rig| rig.view(bo).soldier().is_none());
    rig.steer(ada, |_| Command::default());
    let wait = rig.until("the victim respawns", |rig| rig.view(bo).soldier().is_some());
    assert!((3.9..4.2).contains(&wait), "{wait}");

    let score: Vec<_> = rig
        .standings()
        .into_iter()
        .map(|(name, tally)| (name, tally.kills, tally.deaths, tally.score))
        .collect();
    assert_eq!(score, [("Ada".to_owned(), 1, 0, 1), ("Бо".to_owned(), 0, 1, -1)]);
    assert_eq!(
        [ada, bo].map(|guest| tallies(rig.view(guest).standings())),
        [rig.standings(), rig.standings()]
    );
}

#[test]
fn as_many_clients_as_fit_join_at_once_and_the_next_is_told_that_the_server_is_full() {
    let mut rig = over_udp();
    (0..128).for_each(|_| _ = dial(&mut rig, "Guest"));
    rig.until("all see all", |rig| {
        (0..128).all(|guest| rig.is_in(guest) && rig.view(guest).standings().len() == 128)
    });
    let last = dial(&mut rig, "Late");
    assert_eq!(rig.ending(last), "the server is full: it holds 128 people");
    let mut names = rig.names();
    names.dedup();
    assert!(names.len() == 128 && rig.guests[..128].iter().all(|guest| guest.ended.is_none()));
}

#[test]
fn a_client_that_restarts_on_the_same_port_plays_on_with_its_score() {
    let mut rig = over_udp();
    let (ada, link) = (profile("Ada"), UdpLink::towards(rig.address).unwrap());
    let port = link.address().unwrap();
    let (first, victim) = (rig.dial_over(&ada, Box::new(link)), dial(&mut rig, "Bo"));
    rig.until("both are in", |rig| rig.is_in(first) && rig.is_in(victim));
    rig.begin();
    rig.shoot_until_a_kill(first);

    // Its socket closes with no goodbye.
    rig.guests.remove(first);
    let again = rig.dial_over(&ada, Box::new(UdpLink::bind(port).unwrap()));
    assert!(rig.until("it is back", |rig| rig.is_in(again)) < 0.5);
    assert_eq!(
        (rig.names(), rig.standings()[0].1.kills),
        (vec!["Ada".to_owned(), "Bo".to_owned()], 1)
    );
}

#[test]
fn stopping_and_hosting_again_at_once_works_and_a_taken_port_is_named() {
    let rig = Rig::plain(|_| {});
    let mut config = on_loopback(&rig);
    for _ in 0..3 {
        let mut hosted = HostedServer::start(&rig.content, &rig.state, config.clone()).unwrap();
        hosted.wait().unwrap();
        config.port = hosted.entrance().0.port();
        let second = HostedServer::start(&rig.content, &rig.state, config.clone()).err().unwrap();
        assert!(second.to_string().starts_with(&format!("port {} is already in use", config.port)));
    }
}

#[test]
fn a_server_answers_a_search_with_its_listing() {
    let mut rig = over_udp();
    rig.order("bots 3").unwrap();
    let mut search = LanSearch::asking(
        Box::new(UdpLink::towards(rig.address).unwrap()),
        vec![rig.address],
        rig.now,
    )
    .unwrap();
    while !search.poll(rig.now) {
        rig.step();
    }
    let listing = &search.found()[&rig.address];
    assert_eq!(
        (&*listing.arena, listing.players, listing.max_players, listing.locked),
        ("loopback", 3, 256, false)
    );
}
