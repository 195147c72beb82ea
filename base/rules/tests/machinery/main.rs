//! Doors, lifts, buttons, triggers, teleporters and water, tried on small worlds.

mod doors;
mod lifts;
mod passages;
mod site;
