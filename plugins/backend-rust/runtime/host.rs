//! The host's side of `std.io`: streams, files, the clock and TCP.

use std::ffi::OsStr;
use std::fs::{File, OpenOptions};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Shutdown, TcpStream};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::io::{AsFd, OwnedFd};
use std::sync::atomic::{AtomicI32, Ordering};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use super::rt;

const BUFFER_BYTES: usize = 32 << 10;
const MAX_BYTES: u64 = 1 << 60;
const EIO: Errno = 5;
const EINVAL: Errno = 22;
const EFBIG: Errno = 27;
const EPIPE: Errno = 32;

pub type Errno = i32;

/// The cause of the first loss of output that must not pass in silence, or 0.
static LOSS: AtomicI32 = AtomicI32::new(0);

/// What has no errno is a path with a NUL in it.
fn errno(error: io::Error) -> Errno {
    error.raw_os_error().unwrap_or(EINVAL)
}

/// Repeats a transfer that a signal cut short, or that a stream inherited as non-blocking put off.
fn patiently(mut transfer: impl FnMut() -> io::Result<usize>) -> Result<usize, Errno> {
    loop {
        match transfer() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) if error.kind() == ErrorKind::WouldBlock => thread::sleep(Duration::from_millis(1)),
            outcome => return outcome.map_err(errno),
        }
    }
}

#[derive(Default)]
pub struct Reader {
    file: Option<File>, // none once it is at its end
    buffer: Vec<u8>,
    taken: usize,
    filled: usize,
    total: u64,
}

impl Reader {
    pub fn new(file: impl Into<OwnedFd>) -> Self {
        Reader { file: Some(File::from(file.into())), ..Self::default() }
    }

    fn receive(&mut self, into: &mut [u8]) -> Result<usize, Errno> {
        let count = match &mut self.file {
            Some(file) => patiently(|| file.read(into))?,
            None => 0,
        };
        if count == 0 {
            self.file = None;
        }
        self.total = self.total.saturating_add(count as u64);
        if self.total > MAX_BYTES {
            return Err(EFBIG);
        }
        Ok(count)
    }

    #[cold]
    fn read_past_buffer(&mut self, into: &mut [u8]) -> Result<i64, Errno> {
        if self.total > MAX_BYTES {
            return Err(EFBIG);
        }
        if into.len() >= BUFFER_BYTES {
            return Ok(self.receive(into)? as i64);
        }
        let mut buffer = std::mem::take(&mut self.buffer);
        buffer.resize(BUFFER_BYTES, 0);
        let count = self.receive(&mut buffer);
        self.buffer = buffer;
        (self.taken, self.filled) = (0, count?);
        Ok(self.take(into))
    }

    #[inline]
    fn take(&mut self, into: &mut [u8]) -> i64 {
        let count = into.len().min(self.filled - self.taken);
        match into {
            [only] if count == 1 => *only = self.buffer[self.taken],
            _ => into[..count].copy_from_slice(&self.buffer[self.taken..][..count]),
        }
        self.taken += count;
        count as i64
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    Stdout,
    Stderr,
    #[default]
    File,
    Socket,
}

#[derive(Default)]
pub struct Writer {
    file: Option<File>,
    role: Role,
    buffer: Vec<u8>,
    room: usize, // of the buffer; 0 once it is broken
    error: Errno,
}

impl Writer {
    pub fn new(file: impl Into<OwnedFd>) -> Self {
        Self::in_role(file.into(), Role::File)
    }

    fn in_role(file: OwnedFd, role: Role) -> Self {
        let room = if role == Role::Stderr { 0 } else { BUFFER_BYTES };
        Writer { file: Some(File::from(file)), role, buffer: Vec::new(), room, error: 0 }
    }

    fn deliver(&mut self, mut bytes: &[u8]) -> Result<(), Errno> {
        while let (Some(file), 0, false) = (&mut self.file, self.error, bytes.is_empty()) {
            match patiently(|| file.write(bytes)) {
                Ok(0) => self.error = EIO,
                Ok(count) => bytes = &bytes[count..],
                Err(error) => self.error = error,
            }
        }
        if self.error == 0 {
            return Ok(());
        }
        self.room = 0;
        Err(self.error)
    }

    #[cold]
    fn write_past_buffer(&mut self, bytes: &[u8]) -> Result<(), Errno> {
        flush(self)?;
        if bytes.len() >= self.room {
            return self.deliver(bytes);
        }
        self.buffer.extend_from_slice(bytes);
        Ok(())
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        let was_told = self.error != 0 && self.role != Role::Stdout;
        match (flush(self), self.file.take()) {
            (_, Some(file)) if self.role == Role::Socket => {
                let _ = TcpStream::from(OwnedFd::from(file)).shutdown(Shutdown::Write);
            }
            (Err(error), _) if !was_told => {
                let _ = LOSS.compare_exchange(0, error, Ordering::Relaxed, Ordering::Relaxed);
            }
            _ => {}
        }
    }
}

impl rt::Vacant for Reader {
    fn vacant(_: rt::Inside) -> Self {
        Self::default()
    }
}

impl rt::Vacant for Writer {
    fn vacant(_: rt::Inside) -> Self {
        Self::default()
    }
}

#[inline]
pub fn read(reader: &mut Reader, into: &mut [u8]) -> Result<i64, Errno> {
    if reader.taken < reader.filled || into.is_empty() {
        return Ok(reader.take(into));
    }
    reader.read_past_buffer(into)
}

#[inline]
pub fn write(writer: &mut Writer, bytes: &[u8]) -> Result<(), Errno> {
    if writer.buffer.len() + bytes.len() >= writer.room {
        return writer.write_past_buffer(bytes);
    }
    writer.buffer.extend_from_slice(bytes);
    Ok(())
}

pub fn flush(writer: &mut Writer) -> Result<(), Errno> {
    let mut buffer = std::mem::take(&mut writer.buffer);
    let outcome = writer.deliver(&buffer);
    buffer.clear();
    writer.buffer = buffer;
    outcome
}

pub fn close(mut writer: Writer) -> Result<(), Errno> {
    flush(&mut writer)
}

pub fn open(path: &[u8]) -> Result<Reader, Errno> {
    File::open(OsStr::from_bytes(path)).map(Reader::new).map_err(errno)
}

pub fn create(path: &[u8]) -> Result<Writer, Errno> {
    File::create(OsStr::from_bytes(path)).map(Writer::new).map_err(errno)
}

pub fn append(path: &[u8]) -> Result<Writer, Errno> {
    OpenOptions::new().create(true).append(true).open(OsStr::from_bytes(path)).map(Writer::new).map_err(errno)
}

pub fn connect(address: u32, port: u16) -> Result<(Reader, Writer), Errno> {
    let socket = TcpStream::connect((Ipv4Addr::from(address), port)).map_err(errno)?;
    let _ = socket.set_nodelay(true);
    let twin = socket.try_clone().map_err(errno)?;
    Ok((Reader::new(socket), Writer::in_role(twin.into(), Role::Socket)))
}

pub fn unix_ms() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis().min(i64::MAX as u128) as i64)
}

pub fn ticks_ns() -> i64 {
    static START: std::sync::Mutex<Option<Instant>> = std::sync::Mutex::new(None);
    let start = *START.lock().unwrap().get_or_insert_with(Instant::now);
    start.elapsed().as_nanos().min(i64::MAX as u128) as i64
}

pub fn sleep_ms(ms: u32) {
    thread::sleep(Duration::from_millis(ms.into()))
}

pub type Main = fn(&[Vec<u8>], &mut Reader, &mut Writer, &mut Writer) -> u8;

/// Its streams are flushed as they are dropped, even after a stop.
fn call(main: Main) -> io::Result<Result<u8, rt::Stop>> {
    let arguments: Vec<Vec<u8>> = std::env::args_os().skip(1).map(OsStringExt::into_vec).collect();
    let mut input = Reader::new(io::stdin().as_fd().try_clone_to_owned()?);
    let mut output = Writer::in_role(io::stdout().as_fd().try_clone_to_owned()?, Role::Stdout);
    let mut errors = Writer::in_role(io::stderr().as_fd().try_clone_to_owned()?, Role::Stderr);
    Ok(rt::catch(|| main(&arguments, &mut input, &mut output, &mut errors)))
}

/// Runs `main` as the whole of a command. It exits 101 after a stop, and never 0 if output was lost.
pub fn start(main: Main) -> ! {
    const STACK_BYTES: usize = 1 << 30;
    const STOPPED: u8 = 101;
    let complain = |code: u8, line: String| {
        let _ = writeln!(io::stderr(), "{line}");
        code
    };
    // Where so large a stack is refused, the usual one will do for most programs.
    let outcome = match thread::Builder::new().stack_size(STACK_BYTES).spawn(move || call(main)) {
        Ok(thread) => thread.join().unwrap_or(Ok(Ok(STOPPED))),
        Err(_) => call(main),
    };
    let code = match (outcome, LOSS.load(Ordering::Relaxed)) {
        (Err(error), _) => complain(2, format!("error: cannot pass on the standard streams: {error}")),
        (Ok(Err(stop)), _) => complain(STOPPED, stop.to_string()),
        // Whoever closed the pipe wants no more, nor any complaint.
        (Ok(Ok(0)), EPIPE) => 1,
        (Ok(Ok(0)), loss) if loss != 0 => {
            let cause = io::Error::from_raw_os_error(loss).to_string();
            complain(1, format!("error: output was lost: {}", cause.split(" (os").next().unwrap_or("")))
        }
        (Ok(Ok(code)), _) => code,
    };
    std::process::exit(code.into())
}
