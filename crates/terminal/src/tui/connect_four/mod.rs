pub mod picture;
pub mod view;
