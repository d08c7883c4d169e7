#include "core/adapter_log.hpp"

#include <memory>
#include <utility>
#include <vector>

namespace urchin {
namespace {

/// A record, with the text that it only points to.
struct WaitingRecord {
  log::Record record;
  std::string message;
};

/// It has no destructor, since calls still come after a thread's destructors have run.
struct ThreadLog {
  std::vector<WaitingRecord>* waiting = nullptr;
  int holds = 0;
};
constinit thread_local ThreadLog threadLog;

}  // namespace

AdapterLog::Hold::Hold() { ++threadLog.holds; }
AdapterLog::Hold::~Hold() { --threadLog.holds; }
bool AdapterLog::Hold::isActive() { return threadLog.holds != 0; }

void AdapterLog::write(const log::Record& record) noexcept try {
  if (!wants(record.level)) return;
  if (!threadLog.waiting) {
    threadLog.waiting = new std::vector<WaitingRecord>;
    ++threadsWithRecords_;
  }
  threadLog.waiting->push_back({record, std::string(record.message)});
} catch (...) {
  // There is no memory for the record.
}

void AdapterLog::deliverWaiting() noexcept {
  if (!threadLog.waiting || threadLog.holds != 0) return;
  // The callback's own calls start a new list.
  const std::unique_ptr<std::vector<WaitingRecord>> records(
      std::exchange(threadLog.waiting, nullptr));
  --threadsWithRecords_;
  for (auto& [record, message] : *records) {
    record.message = message;
    Channel::write(record);
  }
}

}  // namespace urchin
