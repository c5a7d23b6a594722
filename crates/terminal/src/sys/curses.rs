//! The curses library of a C caller, if the caller links one. We never link it ourselves.

use std::ffi::{c_int, c_ulong, c_void};

pub type Window = *mut c_void;

/// With a static curses, only the functions that the caller's own code needs are there.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Curses {
    pub stdscr: *const Window,
    pub isendwin: Option<extern "C" fn() -> bool>,
    pub endwin: Option<extern "C" fn() -> c_int>,
    pub doupdate: Option<extern "C" fn() -> c_int>,
    pub wrefresh: Option<unsafe extern "C" fn(Window) -> c_int>,
    pub waddch: Option<unsafe extern "C" fn(Window, c_ulong) -> c_int>,
    pub scrollok: Option<unsafe extern "C" fn(Window, bool) -> c_int>,
    pub is_scrollok: Option<unsafe extern "C" fn(Window) -> bool>,
}

impl Curses {
    #[cfg(target_os = "linux")]
    pub fn find() -> Option<Self> {
        unsafe extern "C" {
            safe static zap_curses: Curses;
        }
        Some(zap_curses)
    }

    /// The linker of macOS refuses a weak reference that no library defines.
    #[cfg(all(unix, not(target_os = "linux")))]
    pub fn find() -> Option<Self> {
        let names = [
            c"stdscr",
            c"isendwin",
            c"endwin",
            c"doupdate",
            c"wrefresh",
            c"waddch",
            c"scrollok",
            c"is_scrollok",
        ];
        // SAFETY: each name is a C string.
        let addresses = names.map(|name| unsafe { libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr()) });
        // SAFETY: the names are in the order of the fields, each of which may be null.
        Some(unsafe { std::mem::transmute::<[*mut c_void; 8], Self>(addresses) })
    }

    #[cfg(windows)]
    pub fn find() -> Option<Self> {
        None
    }
}
