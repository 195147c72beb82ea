//! Keys, passwords and tickets.

use crate::pair::{CLIENT, Pair, someone};
use ringer_net::link::Conditions;
use ringer_net::transport::{Credentials, Disconnect, Refusal, Ticket};

#[test]
fn each_end_learns_the_others_key_and_a_server_with_another_is_told_nothing() {
    let mut pair = Pair::new(Conditions::default(), "", "");
    let ada = Credentials { server_key: Some(pair.server_key), ..someone() };
    assert_eq!(pair.redial(pair.network.link(CLIENT), ada.clone()), None);
    assert_eq!(pair.client.server_key(), Some(pair.server_key));

    let wary = Credentials { server_key: Some(someone().key.public()), ..ada.clone() };
    let ended = pair.redial(pair.network.link(CLIENT), wary);
    assert_eq!(ended, Some(Disconnect::OtherKey(pair.server_key)));
    assert_eq!(pair.knocks[1..], [ada.key.public()]);
}

#[test]
fn an_address_that_guesses_must_wait_even_with_the_right_password() {
    let mut pair = Pair::new(Conditions::default(), "sesame", "sesame");
    let guess = |pair: &mut Pair, password: &str| {
        pair.redial(
            pair.network.link(3),
            Credentials { password: password.to_owned(), ..someone() },
        )
    };
    let endings = Vec::from_iter((0..40).map(|_| guess(&mut pair, "barley")));
    assert_eq!(endings[9], Some(Disconnect::Refused(Refusal::WrongPassword)));
    assert_eq!(pair.wrong_guesses, 10);
    let early = guess(&mut pair, "sesame");
    assert!(
        matches!(early, Some(Disconnect::Refused(Refusal::TooManyGuesses(1..=3)))),
        "{early:?}"
    );
    pair.run(3 * 60);
    assert_eq!(guess(&mut pair, "sesame"), None);
}

#[test]
fn a_ticket_stands_for_the_password_until_it_is_revoked() {
    let mut pair = Pair::new(Conditions::default(), "sesame", "sesame");
    let [given, kept] = [[1; 16], [2; 16]].map(Ticket);
    let holder = Credentials { ticket: Some(given), ..someone() };
    pair.server.set_tickets(vec![kept, given]);
    assert_eq!(pair.redial(pair.network.link(3), holder.clone()), None);
    assert_eq!(pair.knocks[1], holder.key.public());
    pair.server.set_tickets(vec![kept]);
    let ended = pair.redial(pair.network.link(4), holder);
    assert_eq!(ended, Some(Disconnect::Refused(Refusal::NotInvited)));
}
