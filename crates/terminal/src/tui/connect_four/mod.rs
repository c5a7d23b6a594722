pub mod picture;
mod review;
pub mod view;
