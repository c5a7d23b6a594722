mod level_list;
pub mod picture;
pub mod view;
