//! The system calls that a confined program may not make, as a seccomp filter.

use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W, c_long};
use std::io::Write;
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::Command;

const REFUSED: &[c_long] = &[
    // A network namespace does not cover every kind of socket, and io_uring can open one too.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // These make memory that belongs to no process, which the watchdog could not count.
    libc::SYS_memfd_create,
    libc::SYS_memfd_secret,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
    libc::SYS_mq_open,
    // The keyring is the user's own.
    libc::SYS_keyctl,
    libc::SYS_add_key,
    libc::SYS_request_key,
    // In a namespace of its own, a program could mount a file system of any size.
    libc::SYS_unshare,
    libc::SYS_setns,
    // No bot needs these, and they open much of the kernel.
    libc::SYS_ptrace,
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_syslog,
];

/// The kernel's `AUDIT_ARCH` for the processors whose calls are laid out as this filter expects.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(all(target_arch = "aarch64", target_endian = "little")) {
    Some(0xC000_00B7)
} else {
    None
};
/// The calls of the x32 interface have numbers from here on.
const FIRST_X32_CALL: u32 = 0x4000_0000;

/// Where the fields of the kernel's `seccomp_data` lie.
const NUMBER: u32 = 0;
const PROCESSOR: u32 = 4;
const ARGUMENTS: u32 = 16;

/// A classic BPF program, as bubblewrap reads it.
#[derive(Default)]
struct Filter(Vec<u8>);

impl Filter {
    fn add(&mut self, code: u32, skips: [u8; 2], value: u32) {
        self.0.extend((code as u16).to_ne_bytes());
        self.0.extend(skips);
        self.0.extend(value.to_ne_bytes());
    }

    fn load(&mut self, offset: u32) {
        self.add(BPF_LD | BPF_W | BPF_ABS, [0, 0], offset);
    }

    fn fail(&mut self, error: i32) {
        self.add(BPF_RET, [0, 0], libc::SECCOMP_RET_ERRNO | error as u32);
    }

    fn fail_if(&mut self, test: u32, value: u32, error: i32) {
        self.add(BPF_JMP | test, [0, 1], value);
        self.fail(error);
    }

    /// Refuses a call if one of its arguments has all of `flags`.
    fn refuse_with_flags(&mut self, call: c_long, argument: u32, flags: &[i32]) {
        let tests = flags.len() as u8;
        self.load(NUMBER);
        self.add(BPF_JMP | BPF_JEQ, [0, tests + 2], call as u32);
        self.load(ARGUMENTS + 8 * argument);
        for (left, &flag) in (1..=tests).rev().zip(flags) {
            self.add(BPF_JMP | BPF_JSET, [0, left], flag as u32);
        }
        self.fail(libc::EPERM);
    }

    fn for_bots(architecture: u32) -> Self {
        let mut filter = Self::default();
        filter.load(PROCESSOR);
        filter.add(BPF_JMP | BPF_JEQ, [1, 0], architecture);
        filter.fail(libc::ENOSYS);
        filter.load(NUMBER);
        filter.fail_if(BPF_JGE, FIRST_X32_CALL, libc::ENOSYS);
        // A filter cannot read the flags of `clone3`. On this error, libc falls back to `clone`.
        filter.fail_if(BPF_JEQ, libc::SYS_clone3 as u32, libc::ENOSYS);
        for &call in REFUSED {
            filter.fail_if(BPF_JEQ, call as u32, libc::EPERM);
        }
        filter.refuse_with_flags(libc::SYS_clone, 0, &[libc::CLONE_NEWUSER]);
        filter.refuse_with_flags(libc::SYS_mmap, 3, &[libc::MAP_SHARED, libc::MAP_ANONYMOUS]);
        filter.add(BPF_RET, [0, 0], libc::SECCOMP_RET_ALLOW);
        filter
    }
}

/// Hands the filter to `bwrap`, and keeps every other open file of this process from it.
#[allow(unsafe_code)]
pub(super) fn attach(bwrap: &mut Command) -> Result<(), String> {
    let architecture = ARCHITECTURE.ok_or("only x86-64 and Arm64 can confine a program")?;
    let failed = |error| format!("the sandbox cannot be given its filter: {error}");
    let (reader, mut writer) = std::io::pipe().map_err(failed)?;
    writer.write_all(&Filter::for_bots(architecture).0).map_err(failed)?;
    bwrap.arg("--seccomp").arg(reader.as_raw_fd().to_string());
    let pass_only_the_filter = move || {
        // SAFETY: The call takes no pointer, and closes nothing before the next `exec`.
        let outcome =
            unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) };
        if outcome != 0 {
            return Err(std::io::Error::last_os_error());
        }
        Ok(rustix::io::fcntl_setfd(&reader, rustix::io::FdFlags::empty())?)
    };
    // SAFETY: The closure makes two system calls. It neither allocates nor takes a lock.
    unsafe { bwrap.pre_exec(pass_only_the_filter) };
    Ok(())
}
