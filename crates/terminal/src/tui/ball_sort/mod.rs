mod level_list;
pub mod picture;
mod status;
pub mod view;
