//! The exported C functions, a file for each header in `include/`. Doc comments here are written
//! for C readers: `make headers` copies them into the headers.

#![allow(non_camel_case_types, clippy::missing_safety_doc)]

mod ballsortpuzzle;
mod boundary;
mod c4;
mod failure;
mod handle;
mod layouts;
mod zap_ballsort;
mod zap_ballsort_solver;
mod zap_bowling;
mod zap_c4;
mod zap_c4_solver;
mod zap_core;
mod zap_river;
mod zap_text;
mod zap_turtle;
