//! Sight, hearing and pain. Only this and `items` read the players, sounds, pickups and shots of a
//! [`Situation`]. What is neither seen nor heard leaves the mind unchanged, random stream and all.

use super::memory::{Glimpse, HeardSound};
use super::{Happening, Mind};
use crate::{Figure, Landmark, Me, Noise, Situation};
use glam::Vec3;
use ringer_rules::{Faction, NetId, SIEVE, sift};

/// Metres beyond which nothing is seen.
const SIGHT_M: f32 = 120.0;
/// A sound is placed wrongly by up to this share of its distance.
const HEARING_ERROR: f32 = 0.12;
/// Someone who was out of sight for less than this many seconds needs no new reaction.
const BLINK_S: f32 = 0.4;
/// Sounds that carry this many metres are shots, not steps.
const SHOT_RANGE_M: f32 = 30.0;
/// Sights never narrow the view to fewer degrees than this.
const NARROWEST_VIEW_DEG: f32 = 40.0;
/// Seconds for which a sound stays in the percept.
const SOUND_S: f32 = 2.0;
const TRAIL_LENGTH: usize = 24;
const TRAIL_SPACING_M: f32 = 7.0;

impl Mind {
    /// Takes in one tick's sounds and damage. Gives whom the bot blames for a hit, if anyone.
    pub(crate) fn feel(&mut self, me: &Me, situation: &Situation) -> Option<NetId> {
        if let Some((victim, amount)) = me.dealt.filter(|&(victim, _)| victim != me.id) {
            self.memory.last_victim = Some(victim);
            self.news.note(Happening::Hit);
            if let Some(contact) = self.memory.contacts.of_mut(victim) {
                contact.wounds += amount;
            }
        }
        if me.kills > self.me.kills || me.guards > self.me.guards {
            self.memory.killed = true;
            self.news.note(Happening::Kill);
            if let Some(victim) = self.memory.last_victim {
                self.memory.bury(victim);
            }
        }
        self.now = situation.tick;
        if me.loadout.current != self.me.loadout.current && me.body.life == self.me.body.life {
            self.memory.switched = Some(self.now);
        }
        self.me = *me;
        self.told.copy_for(me.id, situation.facts);
        self.listen(situation.radio);
        let farthest = self.notice_m();
        self.hear_takings(situation, farthest);
        for noises in situation.noises.chunks(SIEVE) {
            let news = sift(noises, |noise| {
                let reach = noise.range.min(farthest);
                let is_heard = noise.place.distance_squared(me.body.feet) <= reach * reach.abs();
                let is_placed = self.memory.placed.contains(noise.maker);
                is_heard & ((noise.range >= SHOT_RANGE_M) | !is_placed)
            });
            for noise in news {
                if noise.maker != me.id
                    && !self.is_friend(noise.maker, situation)
                    && situation.world.carries(
                        noise.place,
                        noise.range,
                        me.body.eye(situation.tuning),
                    )
                {
                    self.hear(noise);
                }
            }
        }
        let from = me.hurt?.from.try_normalize()?;
        self.memory.sting.get_or_insert((from, self.now));
        let alignment = |feet: Vec3| (feet - me.body.feet).normalize_or_zero().dot(from);
        let suspects = self.memory.contacts.iter().map(|c| (c.id, alignment(c.feet)));
        let (attacker, _) = suspects.filter(|s| s.1 > 0.85).max_by(|a, b| a.1.total_cmp(&b.1))?;
        self.memory.suspect = Some(attacker);
        Some(attacker)
    }

    /// A player tells a teammate's noise by the mark that the HUD puts over them.
    pub(super) fn is_friend(&self, id: NetId, situation: &Situation) -> bool {
        let own = self.me.faction;
        own != Faction::Alone && situation.figure(id).is_none_or(|other| other.faction == own)
    }

    /// The metres within which the bot notices anything. A guard's range grows when it has an enemy
    /// or is hit.
    fn notice_m(&self) -> f32 {
        match &self.orders {
            Some(orders) if !self.is_recent(self.memory.hurt, orders.memory_s) => {
                let attack_m = if self.memory.target.is_some() { orders.attack_m } else { 0.0 };
                orders.notice_m.max(attack_m)
            }
            _ => SIGHT_M,
        }
    }

    fn hear(&mut self, noise: &Noise) {
        if noise.range >= SHOT_RANGE_M
            && let Some(shooter) = self.memory.contacts.of_mut(noise.maker)
        {
            shooter.unheeded_shot.get_or_insert(self.now);
            if shooter.visible && self.traits.learns {
                let distance = shooter.feet.distance(self.me.body.feet);
                self.lessons.about_mut(noise.maker).record_shot_from(distance);
            }
        }
        if !self.memory.placed.contains(noise.maker) {
            self.memory.placed.set(noise.maker, true);
            self.memory.echoes.push((*noise, self.now));
        }
    }

    /// Looks about, and reacts to what has had time to sink in. Tells whether a hit was among it.
    pub(crate) fn perceive(&mut self, situation: &Situation) -> bool {
        self.see_players(situation);
        self.react_to_takings(situation);
        self.see_pickups(situation, self.sight(situation));
        self.see_missiles(situation);
        self.see_team(situation);
        let shown = |landmark: &&Landmark| landmark.only_for.is_none_or(|only| only == self.me.id);
        self.memory.landmarks = situation.landmarks.iter().filter(shown).cloned().collect();
        self.react_to_sounds();
        let stung = self.react_to_pain();

        let (now, feet) = (self.now, self.me.body.feet);
        let memory_s = self.orders.as_ref().map_or(self.traits.memory_s, |orders| orders.memory_s);
        self.memory.contacts.retain(|contact| now.seconds_since(contact.sensed) <= memory_s);
        self.memory.recount_placed();
        let trail = &mut self.memory.trail;
        if trail.last().is_none_or(|last| last.distance(feet) > TRAIL_SPACING_M) {
            trail.drain(..trail.len().saturating_sub(TRAIL_LENGTH - 1));
            trail.push(feet);
        }
        self.choose_target();
        stung
    }

    /// A test of whether a point is in the cone of sight with nothing in the way.
    fn sight<'a>(&self, situation: &Situation<'a>) -> impl Fn(Vec3) -> bool + use<'a> {
        let (eye, ahead) = (self.me.body.eye(situation.tuning), self.aim.direction());
        let view_deg = self.traits.view_deg;
        let view_deg = (view_deg * self.zoom).max(NARROWEST_VIEW_DEG.min(view_deg));
        let edge = libm::cosf(view_deg.to_radians() / 2.0);
        let (world, farthest) = (situation.world, self.notice_m());
        let sees_all = self.sees_from_above();
        move |point| {
            let distance = point.distance(eye);
            sees_all
                || (distance < farthest
                    && (point - eye).dot(ahead) >= edge * distance
                    && world.is_clear(eye, point))
        }
    }

    fn see_players(&mut self, situation: &Situation) {
        let sees = self.sight(situation);
        // Someone who was in plain view a moment ago and is no longer alive was seen to die.
        let alive = |id: NetId| situation.figure(id).is_some();
        while let Some(dead) = self.memory.contacts.iter().find(|c| c.visible && !alive(c.id)) {
            self.memory.bury(dead.id);
        }
        self.memory.contacts.lose_sight();

        let room = Vec::with_capacity(self.memory.glimpses.len());
        let earlier = std::mem::replace(&mut self.memory.glimpses, room);
        for figure in situation.figures {
            if figure.id == self.me.id || !sees(figure.pose.eye(situation.tuning)) {
                continue;
            }
            let before = earlier.binary_search_by_key(&figure.id, |glimpse| glimpse.id);
            let since = before.map_or(self.now, |at| earlier[at].since);
            self.memory.glimpses.push(Glimpse { id: figure.id, feet: figure.pose.feet, since });
            if figure.faction.is_allied(self.me.faction) {
                self.memory.bury(figure.id);
                continue;
            }
            let known = self.memory.contacts.of(figure.id);
            if self.now.seconds_since(since) >= self.traits.reaction_s
                || self.is_recent(known.and_then(|contact| contact.seen), BLINK_S)
            {
                self.notice(figure);
            }
        }
    }

    fn notice(&mut self, figure: &Figure) {
        self.lessons.about_mut(figure.id).weapon = Some(figure.weapon);
        self.notice_carried(figure);
        // A slow bot also takes longer to see that its enemy has turned.
        let uptake = (0.15 / self.traits.reaction_s).min(1.0);
        let contact = self.memory.contacts.of_or_new(figure.id);
        if contact.life.replace(figure.pose.life).is_some_and(|life| life != figure.pose.life) {
            contact.wounds = 0.0;
        }
        contact.feet = figure.pose.feet;
        contact.is_guard = figure.faction == Faction::Guards;
        contact.velocity = contact.velocity.lerp(figure.velocity, uptake);
        contact.aim = figure.pose.aim;
        contact.crouched = figure.pose.crouched;
        contact.visible = true;
        contact.sensed = self.now;
        contact.seen = Some(self.now);
    }

    fn see_missiles(&mut self, situation: &Situation) {
        let sees = self.sight(situation);
        let foreign = situation.missiles.iter().filter(|missile| missile.shooter != self.me.id);
        let in_view: Vec<_> = foreign.filter(|missile| sees(missile.place)).copied().collect();
        let since = self.memory.missiles_since.unwrap_or(self.now);
        self.memory.missiles_since = (!in_view.is_empty()).then_some(since);
        let noticed = self.now.seconds_since(since) >= self.traits.reaction_s;
        self.memory.missiles = if noticed { in_view } else { Vec::new() };
        for senses in self.mode_senses.iter() {
            self.memory.missiles.extend(senses.missiles(self.now));
        }
    }

    fn react_to_sounds(&mut self) {
        let (now, reaction_s) = (self.now, self.traits.reaction_s);
        self.memory.contacts.heed_shots(now, reaction_s);
        self.memory.sounds.retain(|sound| now.seconds_since(sound.noticed) <= SOUND_S);
        let due =
            self.memory.echoes.partition_point(|(_, at)| now.seconds_since(*at) >= reaction_s);
        for (noise, _) in self.memory.echoes.drain(..due).collect::<Vec<_>>() {
            let kind = if noise.range >= SHOT_RANGE_M { "shot" } else { "steps" };
            self.place_sound(noise.maker, noise.place, kind);
        }
    }

    /// Judges where `maker` is from a sound that they made at `source`.
    pub(super) fn place_sound(&mut self, maker: NetId, source: Vec3, kind: &'static str) {
        let error = source.distance(self.me.body.feet) * HEARING_ERROR;
        let [x, z] = [(); 2].map(|()| self.random.between(-error, error));
        let (place, now) = (source + Vec3::new(x, 0.0, z), self.now);
        let contact = self.memory.contacts.of_or_new(maker);
        if contact.visible {
            return;
        }
        contact.feet = place;
        contact.velocity = Vec3::ZERO;
        contact.sensed = now;
        self.memory.heard = Some(now);
        self.memory.sounds.retain(|sound| sound.maker != maker);
        self.memory.sounds.push(HeardSound { maker, kind, place, noticed: now });
        // Being hit is the more pressing news.
        if !self.is_recent(self.memory.hurt, 1.0) {
            self.memory.alarm = Some((place + Vec3::Y, now));
        }
    }

    fn react_to_pain(&mut self) -> bool {
        let (now, reaction_s) = (self.now, self.traits.reaction_s);
        let due = self.memory.sting.take_if(|(_, at)| now.seconds_since(*at) >= reaction_s);
        let Some((from, _)) = due else { return false };
        self.memory.hurt = Some(now);
        self.memory.hurt_from = from;
        self.news.note(Happening::Hurt);
        self.memory.attacker = self.memory.suspect.or(self.memory.attacker);
        self.memory.alarm = Some((self.me.body.feet + Vec3::Y + from * 20.0, now));
        true
    }
}
