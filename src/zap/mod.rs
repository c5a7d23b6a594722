//! The C functions beyond the course's, a file for each `zap_` header, and the boundary that every
//! export passes through.

#![allow(non_camel_case_types)]

pub mod ballsort;
mod ballsort_solver;
pub mod boundary;
mod bowling;
mod c4;
mod c4_solver;
mod core;
pub mod failure;
mod handle;
mod layouts;
mod river;
mod text;
mod turtle;
