//! Keeps open the window that Windows makes for a double click or a drop.

use std::io::{IsTerminal, stdin};

pub struct Window {
    is_own: bool,
}

impl Window {
    pub fn detect() -> Self {
        Self { is_own: is_alone_in_console() && stdin().is_terminal() }
    }

    /// Whether the window would vanish with this process.
    pub fn is_own(&self) -> bool {
        self.is_own
    }

    pub fn wait(self) {
        if self.is_own {
            crate::terminal::print("\nPress Enter to close this window.");
            let _ = stdin().read_line(&mut String::new());
        }
    }
}

#[cfg(windows)]
#[expect(unsafe_code)]
fn is_alone_in_console() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the call writes at most as many IDs as the length given, which is the array's.
    unsafe {
        windows_sys::Win32::System::Console::GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1
    }
}

#[cfg(not(windows))]
fn is_alone_in_console() -> bool {
    false
}
