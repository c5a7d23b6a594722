pub mod art;
pub mod picture;
pub mod view;
