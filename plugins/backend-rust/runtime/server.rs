// Safe Rust has no poll(2), so helper threads do the waiting: one accepts, one reads each client,
// and one writes to each client that has fallen behind. The program's own thread takes their news
// in the order that it came.

use std::net::TcpListener;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{channel, sync_channel, Receiver, Sender, SyncSender};
use std::sync::{Arc, Condvar, Mutex};
use std::thread::JoinHandle;

const MAX_CLIENTS: usize = 1024;
const MOST_BACKLOG: usize = 16 << 20;
const MOST_IN_ONE_TURN: usize = 16 << 10;
const PATIENCE_WITH_LEAVERS: Duration = Duration::from_secs(10);

pub enum Event {
    Joined(i64),
    Received(i64, i64),
    Left(i64),
    Quiet,
}

enum News {
    Caller(TcpStream),
    /// A chunk is ready. The serial number tells a client from an earlier one with its number.
    Chunk { client: usize, serial: u64 },
}

fn helper(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().stack_size(128 << 10).spawn(work)
}

fn accept_callers(listener: &TcpListener, news: &Sender<News>, is_closing: &AtomicBool) {
    while !is_closing.load(Ordering::SeqCst) {
        match listener.accept() {
            Ok((socket, _)) => drop(news.send(News::Caller(socket))),
            // There may be no descriptor left, until a client goes.
            Err(_) if !is_closing.load(Ordering::SeqCst) => thread::sleep(Duration::from_millis(10)),
            Err(_) => {}
        }
    }
}

/// `chunks` holds only one, so a client that floods waits for its turns. An empty one is the end.
fn read_client(mut socket: &TcpStream, chunks: &SyncSender<Vec<u8>>, announce: impl Fn()) {
    let mut buffer = vec![0; MOST_IN_ONE_TURN];
    loop {
        let count = patiently(|| socket.read(&mut buffer)).unwrap_or(0);
        if chunks.send(buffer[..count].to_vec()).is_err() {
            return;
        }
        announce();
        if count == 0 {
            return;
        }
    }
}

#[derive(Default)]
struct Backlog {
    queued: Vec<u8>,
    unsent: usize, // those, and what is left of the ones being written
    is_last: bool,
}

#[derive(Default)]
struct Outbox {
    backlog: Mutex<Backlog>,
    changed: Condvar,
}

impl Outbox {
    fn change<T>(&self, change: impl FnOnce(&mut Backlog) -> T) -> T {
        let outcome = change(&mut self.backlog.lock().unwrap());
        self.changed.notify_one();
        outcome
    }

    fn deliver(&self, mut socket: &TcpStream) -> io::Result<()> {
        socket.set_write_timeout(Some(PATIENCE_WITH_LEAVERS))?;
        loop {
            let is_idle = |backlog: &mut Backlog| backlog.queued.is_empty() && !backlog.is_last;
            let mut backlog = self.changed.wait_while(self.backlog.lock().unwrap(), is_idle).unwrap();
            let bytes = std::mem::take(&mut backlog.queued);
            drop(backlog);
            if bytes.is_empty() {
                return Ok(());
            }
            let mut rest = &bytes[..];
            while !rest.is_empty() {
                let count = match socket.write(&rest[..rest.len().min(BUFFER_BYTES)]) {
                    Err(error) if is_delay(&error) && !self.change(|backlog| backlog.is_last) => 0,
                    outcome => outcome?,
                };
                rest = &rest[count..];
                self.change(|backlog| backlog.unsent -= count);
            }
        }
    }
}

fn is_delay(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

struct Client {
    socket: Arc<TcpStream>,
    serial: u64,
    chunks: Receiver<Vec<u8>>,
    outbox: Option<Arc<Outbox>>,
    is_cut: bool,
}

impl Client {
    /// False if it has to be cut off.
    fn send(&mut self, mut bytes: &[u8], writers: &mut Vec<JoinHandle<()>>) -> bool {
        if self.outbox.is_none() {
            match (&*self.socket).write(bytes) {
                Ok(count) if count == bytes.len() => return true,
                Ok(count) => bytes = &bytes[count..],
                Err(error) if is_delay(&error) => {}
                Err(_) => return false,
            }
            let (outbox, socket) = (Arc::clone(self.outbox.insert(Arc::default())), Arc::clone(&self.socket));
            let writer = helper(move || {
                if outbox.deliver(&socket).is_err() {
                    let _ = socket.shutdown(Shutdown::Both);
                }
            });
            writers.retain(|writer| !writer.is_finished());
            match writer {
                Ok(writer) => writers.push(writer),
                Err(_) => return false,
            }
        }
        self.outbox.as_ref().unwrap().change(|backlog| {
            let has_room = backlog.unsent <= MOST_BACKLOG;
            if has_room {
                backlog.queued.extend_from_slice(bytes);
                backlog.unsent += bytes.len();
            }
            has_room
        })
    }
}

/// Its helpers then end, and the last of them closes the socket.
impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Read);
        if let Some(outbox) = &self.outbox {
            outbox.change(|backlog| backlog.is_last = true);
        }
    }
}

struct Hub {
    listener: TcpStream, // only so that it can be shut down, which wakes the thread that accepts
    is_closing: Arc<AtomicBool>,
    news: Receiver<News>,
    reporter: Sender<News>,
    helpers: Vec<JoinHandle<()>>, // those that must end before the server has gone
    clients: Vec<Option<Client>>,
    admitted: u64,
    // The chunk that is being handed out, whose it is, and how much of it has been.
    chunk: Vec<u8>,
    speaker: usize,
    taken: usize,
}

impl Hub {
    fn admit(&mut self, socket: TcpStream) -> Option<Event> {
        let client = self.clients.iter().position(Option::is_none)?;
        // A write to a full socket returns at the kernel's next tick, and is the last that waits.
        socket.set_write_timeout(Some(Duration::from_micros(1))).ok()?;
        socket.set_nodelay(true).ok()?;
        self.admitted += 1;
        let (socket, serial, news) = (Arc::new(socket), self.admitted, self.reporter.clone());
        let (sender, chunks) = sync_channel(1);
        let twin = Arc::clone(&socket);
        helper(move || read_client(&twin, &sender, || drop(news.send(News::Chunk { client, serial })))).ok()?;
        self.clients[client] = Some(Client { socket, serial, chunks, outbox: None, is_cut: false });
        Some(Event::Joined(client as i64))
    }

    fn hear(&mut self, number: usize, serial: u64, into: &mut [u8]) -> Option<Event> {
        let client = self.clients[number].as_ref().filter(|client| client.serial == serial)?;
        let chunk = client.chunks.recv().unwrap_or_default();
        if chunk.is_empty() || client.is_cut {
            self.clients[number] = None;
            return Some(Event::Left(number as i64));
        }
        (self.chunk, self.speaker, self.taken) = (chunk, number, 0);
        Some(self.hand_out(into))
    }

    fn hand_out(&mut self, into: &mut [u8]) -> Event {
        let count = into.len().min(self.chunk.len() - self.taken);
        into[..count].copy_from_slice(&self.chunk[self.taken..][..count]);
        self.taken += count;
        Event::Received(self.speaker as i64, count as i64)
    }
}

impl Drop for Hub {
    fn drop(&mut self) {
        self.is_closing.store(true, Ordering::SeqCst);
        let _ = self.listener.shutdown(Shutdown::Both);
        self.clients.clear();
        self.helpers.drain(..).for_each(|helper| drop(helper.join()));
    }
}

pub struct Server {
    hub: Option<Mutex<Hub>>, // never locked: the mutex only lets a value that holds it be shared
    port: u16,
}

impl Server {
    fn hub(&mut self) -> &mut Hub {
        self.hub.as_mut().and_then(|hub| hub.get_mut().ok()).expect("a vacant server is never used")
    }
}

impl rt::Vacant for Server {
    fn vacant(_: rt::Inside) -> Self {
        Server { hub: None, port: 0 }
    }
}

pub fn listen_on(address: u32, port: u16) -> Result<Server, Errno> {
    let listener = TcpListener::bind((Ipv4Addr::from(address), port)).map_err(errno)?;
    let port = listener.local_addr().map_err(errno)?.port();
    let twin = OwnedFd::from(listener.try_clone().map_err(errno)?);
    let (reporter, news) = channel();
    let is_closing = Arc::new(AtomicBool::new(false));
    let (callers, must_stop) = (reporter.clone(), Arc::clone(&is_closing));
    let helpers = vec![helper(move || accept_callers(&listener, &callers, &must_stop)).map_err(errno)?];
    let clients = (0..MAX_CLIENTS).map(|_| None).collect();
    let (listener, chunk) = (twin.into(), Vec::new());
    let hub = Hub { listener, is_closing, news, reporter, helpers, clients, admitted: 0, chunk, speaker: 0, taken: 0 };
    Ok(Server { hub: Some(Mutex::new(hub)), port })
}

pub fn local_port(server: &Server) -> u16 {
    server.port
}

pub fn wait(server: &mut Server, into: &mut [u8], timeout_ms: i64) -> Event {
    let hub = server.hub();
    if into.is_empty() {
        return Event::Quiet;
    }
    if hub.taken < hub.chunk.len() {
        return hub.hand_out(into);
    }
    let deadline = u64::try_from(timeout_ms).ok().and_then(|ms| Instant::now().checked_add(Duration::from_millis(ms)));
    loop {
        let news = match deadline {
            Some(deadline) => hub.news.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok(),
            None => hub.news.recv().ok(),
        };
        let event = match news {
            Some(News::Caller(socket)) => hub.admit(socket),
            Some(News::Chunk { client, serial }) => hub.hear(client, serial, into),
            None => Some(Event::Quiet),
        };
        if let Some(event) = event {
            return event;
        }
    }
}

pub fn send(server: &mut Server, client: i64, bytes: &[u8]) {
    let hub = server.hub();
    if let Some(Some(client)) = hub.clients.get_mut(client as usize) {
        if !client.is_cut && !bytes.is_empty() && !client.send(bytes, &mut hub.helpers) {
            // The socket then reads as ended, which is how the program learns of it.
            client.is_cut = true;
            let _ = client.socket.shutdown(Shutdown::Both);
        }
    }
}

pub fn disconnect(server: &mut Server, client: i64) {
    let hub = server.hub();
    if let Some(slot) = hub.clients.get_mut(client as usize) {
        *slot = None;
        if hub.speaker == client as usize {
            hub.chunk.clear();
        }
    }
}
