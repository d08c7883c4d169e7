#include "base/log/trace_buffer.hpp"

#include <pthread.h>
#include <sys/shm.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <thread>

#include "base/os/undisturbed.hpp"
#include "base/text.hpp"

namespace urchin {
namespace {

constexpr size_t kRingBytes = size_t{16} << 20;
/// "Urchin", and the version of the layout.
constexpr uint64_t kRingMagic = 0x55726368696e0001;

Status systemFailure(const char* call) {
  return fail(UR_RESULT_ERROR_INVALID_VALUE, "{} failed for the trace's shared memory: {}", call,
              std::strerror(errno));
}

}  // namespace

/// The layout of the shared memory, which starts as zeros. `written` and `read` are running totals
/// of bytes, and do not wrap with the ring.
struct TraceBuffer::Shared {
  uint64_t magic;
  pthread_mutex_t writing;
  std::atomic<uint64_t> written, read;
  /// The value of `read` at which a writer last gave up waiting.
  std::atomic<uint64_t> stalledAt;
  std::atomic<uint64_t> lost[2];
  std::atomic<bool> closed;
  char ring[kRingBytes];
};

TraceBuffer::~TraceBuffer() {
  if (shared_) shmdt(shared_);
}

Status TraceBuffer::attach(int id) {
  void* address = shmat(id, nullptr, 0);
  if (reinterpret_cast<intptr_t>(address) == -1) return systemFailure("shmat");
  id_ = id;
  shared_ = static_cast<Shared*>(address);
  return {};
}

Result<std::shared_ptr<TraceBuffer>> TraceBuffer::create() {
  auto buffer = std::make_shared<TraceBuffer>();
  const int id = shmget(IPC_PRIVATE, sizeof(Shared), 0600);
  if (id < 0) return systemFailure("shmget");
  Status attached = buffer->attach(id);
  // Linux lets others attach a removed segment, and frees it once no process has it.
  shmctl(id, IPC_RMID, nullptr);
  if (!attached.ok()) return attached;

  Shared& shared = *buffer->shared_;
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init(&shared.writing, &attributes);
  pthread_mutexattr_destroy(&attributes);
  shared.stalledAt = UINT64_MAX;
  shared.magic = kRingMagic;
  return buffer;
}

Result<std::shared_ptr<TraceBuffer>> TraceBuffer::open(std::string_view id) {
  const int number = static_cast<int>(parseNumber(id).value_or(-1));
  auto buffer = std::make_shared<TraceBuffer>();
  if (shmid_ds facts{};
      shmctl(number, IPC_STAT, &facts) == 0 && facts.shm_segsz == sizeof(Shared)) {
    UR_TRY(buffer->attach(number));
    if (buffer->shared_->magic == kRingMagic) return buffer;
  }
  return fail(UR_RESULT_ERROR_INVALID_VALUE,
              "this process is not traced: `urchin trace` has ended, or it runs as another user or "
              "in another container");
}

bool TraceBuffer::tryAppend(std::string_view line) noexcept {
  Shared& shared = *shared_;
  // A writer advances `written` last, so the ring is consistent even if one died holding the lock.
  if (pthread_mutex_lock(&shared.writing) == EOWNERDEAD) pthread_mutex_consistent(&shared.writing);
  const uint64_t start = shared.written;
  const bool fits = start - shared.read + line.size() < kRingBytes;
  if (fits) {
    const size_t beforeWrap =
        line.copy(shared.ring + start % kRingBytes, kRingBytes - start % kRingBytes);
    line.copy(shared.ring, line.npos, beforeWrap);
    shared.ring[(start + line.size()) % kRingBytes] = '\n';
    shared.written = start + line.size() + 1;
  }
  pthread_mutex_unlock(&shared.writing);
  return fits;
}

void TraceBuffer::write(Kind kind, std::string_view line) noexcept {
  if (line.size() >= kRingBytes) return noteLost(kind);
  const ThreadStateKeeper keeper;
  // Count sleeps, not elapsed time, so that a job that is suspended and resumed loses no lines.
  constexpr std::chrono::milliseconds kSleep{1};
  for (int sleeps = 0; !isClosed();) {
    const uint64_t position = shared_->read;
    if (tryAppend(line)) return;
    if (position == shared_->stalledAt) return noteLost(kind);
    std::this_thread::sleep_for(kSleep);
    sleeps = position == shared_->read ? sleeps + 1 : 0;
    if (sleeps * kSleep >= kPatience) shared_->stalledAt = position;
  }
}

void TraceBuffer::noteLost(Kind kind) noexcept {
  if (!isClosed()) ++shared_->lost[static_cast<size_t>(kind)];
}

std::string TraceBuffer::read() {
  constexpr uint64_t kMostAtOnce = 1 << 16;
  const uint64_t start = shared_->read;
  const uint64_t offset = start % kRingBytes;
  std::string bytes(shared_->ring + offset,
                    std::min({shared_->written - start, kRingBytes - offset, kMostAtOnce}));
  shared_->read = start + bytes.size();
  return bytes;
}

uint64_t TraceBuffer::bytesRead() const { return shared_->read; }

uint64_t TraceBuffer::lost(Kind kind) const { return shared_->lost[static_cast<size_t>(kind)]; }

void TraceBuffer::close() { shared_->closed = true; }

bool TraceBuffer::isClosed() const { return shared_->closed; }

}  // namespace urchin
