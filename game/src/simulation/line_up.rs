//! Which bot takes each place in a match, and on which side.

use super::input::{Assignment, Newcomer};
use super::modes::Mode;
use crate::content::{BehaviourResource, Content, Found, Kind};
use crate::team_file::{TeamFile, split_side};
use crate::{Error, Result};
use ringer_rules::{PlayerName, Team};
use std::path::{Path, PathBuf};

/// The place of one bot.
#[derive(Clone, Debug, Default)]
pub(super) struct Seat {
    /// The place of its behaviour among the match's.
    behaviour: usize,
    name: Option<PlayerName>,
    assignment: Assignment,
}

impl Seat {
    pub fn of(behaviour: usize) -> Self {
        Self { behaviour, ..Self::default() }
    }

    /// The bot who takes it as the nth of the match.
    pub fn newcomer(&self, behaviours: &[BehaviourResource], number: usize) -> Newcomer {
        let bot = Newcomer::bot(behaviours, self.behaviour, number as u8);
        let name = self.name.clone().unwrap_or(bot.name);
        Newcomer { name, assignment: self.assignment.clone(), ..bot }
    }

    fn on(&self, team: Option<Team>) -> Self {
        Self { assignment: Assignment { team, ..self.assignment.clone() }, ..self.clone() }
    }
}

/// One bot or one team, as the user gave it.
#[derive(Clone, Debug)]
struct Entrant {
    side: Option<Team>,
    /// Only a team has a file.
    file: Option<PathBuf>,
    seats: Vec<Seat>,
}

/// The bots and the teams that a match was given.
#[derive(Clone, Debug, Default)]
pub(super) struct LineUp {
    entrants: Vec<Entrant>,
    /// The first seats of the match.
    opening: Vec<Seat>,
    /// The seats that follow those, over and over.
    rotation: Vec<Seat>,
}

impl LineUp {
    /// Reads what the user typed. Also gives the behaviours, in which a team's members take its place.
    pub fn read(
        content: &Content,
        typed: &[PathBuf],
        mode: &dyn Mode,
    ) -> Result<(Self, Vec<PathBuf>)> {
        let (mut entrants, mut behaviours) = (Vec::new(), Vec::new());
        for typed in typed {
            entrants.push(Entrant::read(content, typed, mode, &mut behaviours)?);
        }
        // Those who have a side come first, so that the others can even the teams out.
        let (placed, free): (Vec<_>, Vec<_>) =
            entrants.iter().partition(|it| it.side.is_some() || it.file.is_some());
        let mut sizes = [0; 2];
        let mut opening = seat(&placed, mode.teams(), &mut sizes);
        let mut rotation: Vec<_> = free.iter().flat_map(|it| it.seats.clone()).collect();
        opening.extend(rotation.clone());
        if rotation.is_empty() {
            // A team that plays itself takes each side in turn, so this takes two rounds.
            rotation = [(); 2].map(|()| seat(&placed, mode.teams(), &mut sizes)).concat();
        }
        Ok((Self { entrants, opening, rotation }, behaviours))
    }

    /// The nth seat; none if the match was given no bots.
    pub fn seat(&self, number: usize) -> Option<&Seat> {
        let later = || (number - self.opening.len()).checked_rem(self.rotation.len());
        self.opening.get(number).or_else(|| self.rotation.get(later()?))
    }

    pub fn size(&self) -> usize {
        self.opening.len()
    }

    pub fn team_files(&self) -> impl Iterator<Item = &Path> {
        self.entrants.iter().filter_map(|entrant| entrant.file.as_deref())
    }

    /// How many bots it takes for every team to play whole, and to have as many opponents.
    pub fn size_for_teams(&self, mode: &dyn Mode) -> usize {
        let teams: Vec<_> = self.entrants.iter().filter(|it| it.file.is_some()).collect();
        match teams[..] {
            [] => 0,
            [only] if mode.has_teams() && self.entrants.iter().all(|it| it.side.is_none()) => {
                self.opening.len().max(2 * only.seats.len())
            }
            _ => self.opening.len(),
        }
    }

    /// A side of its own for each entrant. Fails unless that leaves no side empty.
    pub fn sides(&self, mode: &dyn Mode) -> Result<Vec<Option<Team>>> {
        let (teams, given) = (mode.teams(), self.entrants.len());
        let is_free = |team: &Team| self.entrants.iter().all(|it| it.side != Some(*team));
        let mut free = teams.iter().copied().filter(is_free);
        let sides: Vec<_> =
            self.entrants.iter().map(|it| it.side.or_else(|| free.next())).collect();
        let cause = match teams.len() {
            0 => "no teams to fill".to_owned(),
            count if given != count || teams.iter().any(|&team| !sides.contains(&Some(team))) => {
                let sides = if count == 1 { "one side" } else { "two sides" };
                format!("{sides}, and each needs exactly one bot or team to fill it")
            }
            _ => return Ok(sides),
        };
        Err(Error::new(format!("the mode {} has {cause}", mode.name())))
    }

    /// The seats of the nth entrant on `side`, over and over.
    pub fn seats_of(&self, entrant: usize, side: Option<Team>) -> impl Iterator<Item = Seat> {
        let seats = self.entrants.get(entrant).into_iter().flat_map(|it| &it.seats);
        seats.cycle().map(move |seat| seat.on(side))
    }
}

/// Seats each of `entrants` once. A team that has no side takes the smaller one.
fn seat(entrants: &[&Entrant], teams: &[Team], sizes: &mut [usize; 2]) -> Vec<Seat> {
    for entrant in entrants {
        if let Some(side) = entrant.side {
            sizes[side as usize] += entrant.seats.len();
        }
    }
    let mut seats = Vec::new();
    for entrant in entrants {
        let smaller = teams.iter().copied().min_by_key(|&team| sizes[team as usize]);
        if let (None, Some(smaller)) = (entrant.side, smaller) {
            sizes[smaller as usize] += entrant.seats.len();
        }
        seats.extend(entrant.seats.iter().map(|seat| seat.on(entrant.side.or(smaller))));
    }
    seats
}

impl Entrant {
    fn read(
        content: &Content,
        typed: &Path,
        mode: &dyn Mode,
        behaviours: &mut Vec<PathBuf>,
    ) -> Result<Self> {
        let (side, bot) = split_side(typed);
        let refuse = |cause: String| {
            Err(Error::new(format!("cannot play {typed:?}: the mode {} has {cause}", mode.name())))
        };
        if let Some(side) = side.filter(|side| !mode.teams().contains(side)) {
            return refuse(format!("no {} team", side.name()));
        }
        let Some((file, source)) = TeamFile::find(content, bot) else {
            behaviours.push(bot.to_owned());
            return Ok(Self { side, file: None, seats: vec![Seat::of(behaviours.len() - 1)] });
        };
        let team = TeamFile::parse(&source).map_err(Error::new)?;
        if mode.teams().is_empty() {
            return refuse("no teams, and this is a team's file".to_owned());
        }
        let (first, mut seats) = (behaviours.len(), Vec::new());
        let Found { name, path } = content.clone().find(Kind::BOT, bot)?;
        let folder = name.rfind('/').map_or("", |slash| &name[..=slash]);
        let is_by_name = path.starts_with("data/bots/");
        for (member, mut path) in
            team.members.iter().zip(team.member_paths(content, &file, &source)?)
        {
            // Only a bot that the user gave by path may run its program unasked.
            if is_by_name && path != Path::new(&member.bot) {
                path = format!("{folder}{}", member.bot.trim_end_matches(".ron")).into();
            }
            let known = behaviours[first..].iter().position(|known| *known == path);
            let behaviour = known.map_or(behaviours.len(), |place| first + place);
            behaviours.extend(known.is_none().then_some(path));
            seats.push(Seat {
                behaviour,
                name: (!member.name.trim().is_empty()).then(|| PlayerName::nearest(&member.name)),
                assignment: Assignment {
                    team: None,
                    role: member.role.clone(),
                    is_silent: !team.talks,
                },
            });
        }
        Ok(Self { side, file: Some(file), seats })
    }
}
