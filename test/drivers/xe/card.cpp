#include "card.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cinttypes>
#include <cstring>
#include <thread>

#include "product.hpp"
#include "queries.hpp"

namespace fake_xe {
namespace {

/// Offsets are never used twice, so this bounds the sum of a process's allocations.
constexpr off_t kFileBytes = off_t{1} << 40;
constexpr int kCommandsPerTurn = 256;
constexpr useconds_t kFencePollMicroseconds = 50;

template <class Request>
Request& as(void* argument) {
  return *static_cast<Request*>(argument);
}

int nameDriver(uapi::Version& version) {
  constexpr char kName[] = "xe";
  if (version.name) std::memcpy(version.name, kName, std::min(version.nameLength, sizeof kName));
  version.nameLength = std::strlen(kName);
  return 0;
}

bool isReached(const uapi::WaitForFence& wait) {
  using Wait = uapi::WaitForFence;
  const uint64_t found = __atomic_load_n(wait.fence, __ATOMIC_ACQUIRE) & wait.mask;
  const uint64_t wanted = wait.value & wait.mask;
  switch (wait.comparison) {
    case Wait::kEqual: return found == wanted;
    case Wait::kUnequal: return found != wanted;
    case Wait::kAbove: return found > wanted;
    case Wait::kAtLeast: return found >= wanted;
    case Wait::kBelow: return found < wanted;
    case Wait::kAtMost: return found <= wanted;
  }
  return true;
}

int waitForFence(const uapi::WaitForFence& wait) {
  for (const uint64_t start = hostNanoseconds(); !isReached(wait); usleep(kFencePollMicroseconds))
    if (wait.nanoseconds >= 0 && hostNanoseconds() - start >= uint64_t(wait.nanoseconds))
      return ETIME;
  return 0;
}

}  // namespace

Card& Card::instance() {
  static Card& card = *new Card;
  return card;
}

int Card::open() {
  const std::lock_guard lock(mutex_);
  if (file_ < 0) {
    const int file = memfd_create("fake_xe", MFD_CLOEXEC);
    struct stat status{};
    if (file < 0 || ftruncate(file, kFileBytes) != 0 || fstat(file, &status) != 0) return -1;
    void* memory =
        mmap(nullptr, kFileBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE, file, 0);
    if (memory == MAP_FAILED) return -1;
    file_ = file;
    inode_ = status.st_ino;
    memory_ = static_cast<std::byte*>(memory);
  }
  return fcntl(file_, F_DUPFD_CLOEXEC, 0);
}

bool Card::owns(int file) const {
  struct stat status{};
  return fstat(file, &status) == 0 && status.st_ino == inode_;
}

int Card::serve(unsigned request, void* argument) {
  if (request == uapi::kWaitForFence) return waitForFence(as<uapi::WaitForFence>(argument));
  const std::lock_guard lock(mutex_);
  switch (request) {
    case uapi::kVersion: return nameDriver(as<uapi::Version>(argument));
    case uapi::kDeviceQuery: return answerQuery(as<uapi::DeviceQuery>(argument), usedDeviceBytes_);
    case uapi::kCreateObject: return createObject(as<uapi::CreateObject>(argument));
    case uapi::kCloseObject: return closeObject(as<uapi::CloseObject>(argument));
    case uapi::kExportObject: return exportObject(as<uapi::SharedObject>(argument));
    case uapi::kImportObject: return importObject(as<uapi::SharedObject>(argument));
    case uapi::kMapOffset: return findMapOffset(as<uapi::MapOffset>(argument));
    case uapi::kCreateSpace: return createSpace(as<uapi::CreateSpace>(argument));
    case uapi::kBind: return bind(as<uapi::Bind>(argument));
    case uapi::kCreateQueue: return createQueue(as<uapi::CreateQueue>(argument));
    case uapi::kDestroyQueue: return destroyQueue(as<uapi::DestroyQueue>(argument));
    case uapi::kSubmit: return submit(as<uapi::Submit>(argument));
    // The only property says whether the queue is banned for hanging the GPU.
    case uapi::kQueueProperty: as<uapi::QueueProperty>(argument).value = 0; return 0;
    case uapi::kDestroySpace:
    case uapi::kAdvise: return 0;
    default:
      if (settings().trace) std::fprintf(stderr, "fake_xe: unknown request %#x\n", request);
      return EINVAL;
  }
}

bool Card::isBound(uint64_t address) {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(spaces_,
                             [&](const auto& each) { return !each.second.find(address).empty(); });
}

int Card::createObject(uapi::CreateObject& request) {
  if (request.size > uint64_t(kFileBytes - nextOffset_)) return ENOMEM;
  const Object object{nextOffset_, static_cast<off_t>(request.size),
                      !(request.placement & uapi::CreateObject::kInHostMemory)};
  nextOffset_ += (object.size + kDevicePage - 1) / kDevicePage * kDevicePage;
  if (object.inDeviceMemory) usedDeviceBytes_ += object.size;
  request.handle = ++lastId_;
  objects_.emplace(request.handle, object);
  count(Counter::kCreateObject);
  return 0;
}

int Card::closeObject(const uapi::CloseObject& request) {
  const auto found = objects_.find(request.handle);
  if (found == objects_.end() || --found->second.users > 0) return 0;
  const Object& object = found->second;
  fallocate(file_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, object.offset, object.size);
  if (object.inDeviceMemory) usedDeviceBytes_ -= object.size;
  objects_.erase(found);
  return 0;
}

/// The file only names the object and has its size, so it serves within this process alone.
int Card::exportObject(uapi::SharedObject& request) {
  const auto found = objects_.find(request.handle);
  if (found == objects_.end()) return ENOENT;
  request.file = memfd_create("fake_xe_export", MFD_CLOEXEC);
  if (request.file < 0 || ftruncate(request.file, found->second.size) != 0) return errno;
  exportedObjects_[request.file] = request.handle;
  return 0;
}

int Card::importObject(uapi::SharedObject& request) {
  const auto found = exportedObjects_.find(request.file);
  if (found == exportedObjects_.end() || !objects_.contains(found->second)) return EBADF;
  request.handle = found->second;
  ++objects_.at(request.handle).users;
  return 0;
}

int Card::findMapOffset(uapi::MapOffset& request) {
  const bool wantsPciBarrier = request.flags != 0;
  if (!wantsPciBarrier && !objects_.contains(request.handle)) return ENOENT;
  request.offset = wantsPciBarrier ? 0 : objects_.at(request.handle).offset;
  return 0;
}

int Card::createSpace(uapi::CreateSpace& request) {
  const bool offersFaults = product().recoversFromPageFaults && settings().pageFaults;
  if ((request.flags & uapi::CreateSpace::kFaultMode) && !offersFaults) return EINVAL;
  request.space = ++lastId_;
  spaces_.try_emplace(request.space);
  return 0;
}

int Card::bind(const uapi::Bind& request) {
  const auto* operations =
      request.operationCount == 1 ? &request.onlyOperation : request.operations;
  for (const uapi::BindOperation& operation : std::span(operations, request.operationCount))
    bind(spaces_[request.space], operation);
  // The fences of a bind are at addresses of the host.
  for (const uapi::Sync& sync : std::span(request.syncs, request.syncCount))
    if (sync.address) *reinterpret_cast<uint64_t*>(sync.address) = sync.value;
  return 0;
}

void Card::bind(AddressSpace& space, const uapi::BindOperation& operation) {
  using Operation = uapi::BindOperation;
  std::byte* memory = nullptr;
  switch (operation.kind) {
    case Operation::kUnmap: count(Counter::kUnbind); break;
    case Operation::kMapHostPointer:
      count(Counter::kBindHostPointer);
      memory = operation.hostPointer;
      break;
    case Operation::kMap:
      count(Counter::kBind);
      if (const auto found = objects_.find(operation.object); found != objects_.end())
        memory = memory_ + found->second.offset + operation.objectOffset;
      break;
    default: return;
  }
  if (settings().trace)
    std::fprintf(stderr, "fake_xe: %s %#" PRIx64 " +%#" PRIx64 "\n", memory ? "bind" : "unbind",
                 operation.address, operation.size);
  if (memory)
    space.bind(operation.address, {memory, operation.size});
  else
    space.unbind(operation.address, operation.size);
}

int Card::createQueue(uapi::CreateQueue& request) {
  const bool copies = request.engines[0].engineClass == uapi::EngineId::kCopy;
  request.queue = ++lastId_;
  queues_.try_emplace(request.queue, request.queue, copies, spaces_[request.space]);
  count(Counter::kCreateQueue);
  return 0;
}

int Card::destroyQueue(const uapi::DestroyQueue& request) {
  return queues_.erase(request.queue) != 0 ? 0 : ENOENT;
}

int Card::submit(const uapi::Submit& request) {
  const auto queue = queues_.find(request.queue);
  if (queue == queues_.end()) return ENOENT;
  const uapi::Sync fence = request.syncCount != 0 ? request.syncs[0] : uapi::Sync{};
  queue->second.submit({request.address, fence.address, fence.value});
  count(Counter::kSubmit);
  if (enginesRun_) return 0;
  enginesRun_ = true;
  std::thread([this] {
    for (;;)
      if (!advanceEngines()) usleep(settings().idleMicroseconds);
  }).detach();
  return 0;
}

bool Card::advanceEngines() {
  const std::lock_guard lock(mutex_);
  bool advanced = false;
  for (auto& [id, engine] : queues_)
    for (int i = 0; i < kCommandsPerTurn && engine.step(kernelMicroseconds_ * 1000); ++i)
      advanced = true;
  return advanced;
}

}  // namespace fake_xe
