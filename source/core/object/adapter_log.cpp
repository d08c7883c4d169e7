#include "core/object/adapter_log.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace urchin {
namespace {

/// A record, and a copy of its message, since `log::Record` does not own its text.
struct WaitingRecord {
  log::Record record;
  std::string message;
};

/// A thread's undelivered records. The type has no destructor, because API calls still arrive after
/// the thread's destructors have run.
struct ThreadLog {
  std::vector<WaitingRecord>* waiting = nullptr;
  int holds = 0;
};
constinit thread_local ThreadLog threadLog;

struct PostedRecord : WaitingRecord {
  PostedRecord* next = nullptr;
};
/// The posted records, newest first. The list is lock-free because a fork could leave a lock held.
constinit std::atomic<PostedRecord*> posted = nullptr;

}  // namespace

AdapterLog::Hold::Hold() { ++threadLog.holds; }
AdapterLog::Hold::~Hold() { --threadLog.holds; }
bool AdapterLog::Hold::isActive() { return threadLog.holds != 0; }

void AdapterLog::write(const log::Record& record) noexcept try {
  if (!wants(record.level)) return;
  if (!threadLog.waiting) {
    threadLog.waiting = new std::vector<WaitingRecord>;
    ++waiting_;
  }
  threadLog.waiting->push_back({record, std::string(record.message)});
} catch (...) {
  // There is no memory for the record.
}

void AdapterLog::post(const log::Record& record) noexcept try {
  constexpr uint32_t kMostWaiting = 1024;
  if (!wants(record.level) || waiting_ >= kMostWaiting) return;
  auto* entry = new PostedRecord{{record, std::string(record.message)}, posted};
  ++waiting_;
  while (!posted.compare_exchange_weak(entry->next, entry)) {
  }
} catch (...) {
  // There is no memory for the record.
}

void AdapterLog::deliverPosted() noexcept {
  PostedRecord* oldest = nullptr;
  for (PostedRecord* next = posted.exchange(nullptr); next; --waiting_) {
    PostedRecord* entry = next;
    next = std::exchange(entry->next, oldest);
    oldest = entry;
  }
  while (oldest) {
    const std::unique_ptr<PostedRecord> entry(std::exchange(oldest, oldest->next));
    entry->record.message = entry->message;
    Channel::write(entry->record);
  }
}

void AdapterLog::deliverWaiting() noexcept {
  if (threadLog.holds != 0) return;
  deliverPosted();
  if (!threadLog.waiting) return;
  // Detach the list first: API calls that the logger callback makes start a new one.
  const std::unique_ptr<std::vector<WaitingRecord>> records(
      std::exchange(threadLog.waiting, nullptr));
  --waiting_;
  for (auto& [record, message] : *records) {
    record.message = message;
    Channel::write(record);
  }
}

}  // namespace urchin
