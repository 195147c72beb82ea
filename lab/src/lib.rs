//! Tools for teachers and researchers: tournaments, drills, grading, traces of replays, and the parts that a report
//! is built from.
//!
//! A report puts its figures in a [`sheet::Sheet`], which can be printed on a terminal, saved for a
//! spreadsheet or added to a [`page::Page`] beside a [`plot::Plot`]. Names and other text that users
//! wrote stay plain text in all of these.

#![warn(missing_docs)]

pub mod command;
mod copies;
pub mod drill;
pub mod findings;
pub mod grading;
pub mod page;
pub mod plot;
pub mod sheet;
pub mod statistics;
pub mod tells;
pub mod tournament;
pub mod traces;
pub mod tune;
