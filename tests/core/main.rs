//! Tests of the core library through its public interface. They are one program, as linking is slow.
#![cfg(test)]

#[path = "../corpus.rs"]
mod corpus;
#[path = "../emote_files.rs"]
mod emote_files;
#[path = "../files.rs"]
mod files;
#[path = "../jar.rs"]
mod jar;
#[path = "../fuzz/subjects.rs"]
mod subjects;

mod bedrock;
mod carrying;
mod converting;
mod edits;
mod emotes;
mod exporting;
mod fuzzed;
mod golden;
mod hand;
mod importing;
mod items;
mod keeping;
mod layering;
mod looks;
mod molang;
mod opening;
mod parts;
mod player;
mod playing;
mod playtest;
mod problems;
mod projects;
mod random_files;
mod real_packs;
mod real_parts;
mod rebaking;
mod reshaping;
mod round_trips;
mod shaping;
mod spins;
mod stacking;
mod starter;
mod support;
mod swings;
mod tools;
mod tuning;
