//! What each colour means, in the panels and over the arena alike.

use egui::Color32;

/// The bot being watched, its active states and its chosen tactic.
pub const ACTIVE: Color32 = Color32::from_rgb(90, 220, 170);
/// A transition that has just fired.
pub const FIRED: Color32 = Color32::from_rgb(255, 214, 90);
/// Something that is wrong with a chart or a file.
pub const WARNING: Color32 = Color32::from_rgb(255, 130, 90);
/// An enemy in sight.
pub const SEEN: Color32 = Color32::from_rgb(255, 90, 110);
/// An enemy as remembered.
pub const REMEMBERED: Color32 = Color32::from_rgb(200, 150, 255);
/// Where the bot means to go.
pub const PATH: Color32 = Color32::from_rgb(70, 170, 255);
/// A pickup that the bot knows of.
pub const PICKUP: Color32 = Color32::from_rgb(255, 170, 50);
/// A zone, or a spot that the bot has noted.
pub const PLACE: Color32 = Color32::from_rgb(255, 150, 210);
/// What a program notes, and what it draws in no colour of its own.
pub const PROGRAM: Color32 = Color32::from_rgb(255, 140, 230);
/// Players whom the bot cannot see.
pub const UNSEEN: Color32 = Color32::from_gray(200);
/// Inactive states, and reasons.
pub const QUIET: Color32 = Color32::from_gray(165);
/// The cone of sight, dark enough to show on a white floor.
pub const CONE: Color32 = Color32::from_rgba_premultiplied(0, 56, 38, 84);
