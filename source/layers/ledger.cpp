#include "layers/ledger.hpp"

#include <algorithm>

#include "base/os/library.hpp"
#include "base/reflected.hpp"

namespace urchin::layers {
namespace {

ur_result_t codeFor(const reflected::Type& type) {
  static constexpr std::pair<const reflected::Type*, ur_result_t> kCodes[] = {
      {&reflected::ur_platform_handle_t, UR_RESULT_ERROR_INVALID_PLATFORM},
      {&reflected::ur_device_handle_t, UR_RESULT_ERROR_INVALID_DEVICE},
      {&reflected::ur_context_handle_t, UR_RESULT_ERROR_INVALID_CONTEXT},
      {&reflected::ur_queue_handle_t, UR_RESULT_ERROR_INVALID_QUEUE},
      {&reflected::ur_event_handle_t, UR_RESULT_ERROR_INVALID_EVENT},
      {&reflected::ur_mem_handle_t, UR_RESULT_ERROR_INVALID_MEM_OBJECT},
      {&reflected::ur_sampler_handle_t, UR_RESULT_ERROR_INVALID_SAMPLER},
      {&reflected::ur_program_handle_t, UR_RESULT_ERROR_INVALID_PROGRAM},
      {&reflected::ur_kernel_handle_t, UR_RESULT_ERROR_INVALID_KERNEL},
      {&reflected::ur_exp_command_buffer_handle_t, UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_EXP},
      {&reflected::ur_exp_command_buffer_command_handle_t,
       UR_RESULT_ERROR_INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP},
  };
  for (const auto& [known, code] : kCodes) {
    if (known == &type) return code;
  }
  return UR_RESULT_ERROR_INVALID_ARGUMENT;
}

}  // namespace

bool Ledger::isAlive(const Lender& lender, int depth) const {
  const auto found = entries_.find(lender.handle);
  return found != entries_.end() && found->second.serial == lender.serial &&
         isAlive(found->second, depth);
}

bool Ledger::isAlive(const Entry& entry, int depth) const {
  // Lenders can form a cycle, so the search is bounded. No real chain of ownership is longer than
  // the one from an event to a root device.
  constexpr int kLongestChain = 5;
  return entry.permanent || entry.references != 0 || entry.pins != 0 ||
         (depth < kLongestChain &&
          std::any_of(
              entry.lenders.begin(), entry.lenders.end(),
              [&](const Lender& lender) { return isAlive(lender, depth + 1); }));
}

Ledger::Entry& Ledger::entryFor(Handle handle, const reflected::Type& type) {
  Entry& entry = entries_[handle];
  if (entry.type != &type || !isAlive(entry)) entry = {&type, ++serial_};
  return entry;
}

void Ledger::addReference(Handle handle, const reflected::Type& type, Origin origin) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entryFor(handle, type);
  ++entry.given;
  if (entry.references++ == 0) entry.origin = std::move(origin);
}

void Ledger::addPermanent(Handle handle, const reflected::Type& type) {
  const std::lock_guard lock(mutex_);
  entryFor(handle, type).permanent = true;
}

void Ledger::addLent(Handle handle, const reflected::Type& type, Handle lender) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entryFor(handle, type);
  const auto source = entries_.find(lender);
  if (entry.permanent || source == entries_.end()) return;
  // Prune the list only when it is full, so that adding stays cheap with many living lenders.
  if (entry.lenders.size() == entry.lenders.capacity())
    std::erase_if(entry.lenders,
                  [&](const Lender& each) { return each.handle == lender || !isAlive(each, 0); });
  entry.lenders.push_back({lender, source->second.serial});
}

Status Ledger::require(std::string_view name, Handle handle, const reflected::Type& type) {
  const std::lock_guard lock(mutex_);
  const auto found = entries_.find(handle);
  if (found == entries_.end())
    return fail(codeFor(type), "{} ({}) is not a handle that the API has given out", name, handle);
  const Entry& entry = found->second;
  if (entry.type != &type) {
    return fail(codeFor(type), "{} ({}) must be a {}; it is a {}, or was released", name, handle,
                type.name, entry.type->name);
  }
  if (isAlive(entry)) return {};
  if (!entry.releasedBy || *entry.origin.function() == '\0')
    return fail(codeFor(type), "{} ({}) was released with the object that gave it", name, handle);
  return fail(codeFor(type), "{} ({}) was already released by {}; it was made by {}", name, handle,
              entry.releasedBy, entry.origin.describe());
}

void Ledger::retain(Handle handle) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[handle];
  ++entry.references;
  ++entry.retains;
}

void Ledger::undoRelease(Handle handle) {
  const std::lock_guard lock(mutex_);
  ++entries_[handle].references;
}

Status Ledger::release(std::string_view name, Handle handle, const char* function) {
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[handle];
  // The SYCL runtime releases root devices far more often than it retains them.
  if (entry.permanent) return {};
  if (entry.references == 0)
    return fail(codeFor(*entry.type), "{} ({}) has no reference left to release", name, handle);
  --entry.references;
  entry.releasedBy = function;
  return {};
}

void Ledger::pin(Handle handle, int change) {
  const std::lock_guard lock(mutex_);
  // The event may be gone, and a new object may have its address, so the count stops at 0.
  if (const auto found = entries_.find(handle); found != entries_.end())
    found->second.pins = std::max(0, found->second.pins + change);
}

uint32_t Ledger::excusedReferences(const Entry& entry) {
  // The SYCL runtime never releases the event of an allocation in an in-order queue.
  if (entry.origin.function() == reflected::urEnqueueUSMDeviceAllocExp.name &&
      !Library::loadedFile("libsycl").empty())
    return 1;
  // The SYCL runtime retains an imported context or a sub-device each time that it is given one,
  // and releases only one of the two references.
  const char* maker = entry.origin.function();
  const bool isOverRetained = maker == reflected::urContextCreateWithNativeHandle.name ||
                              maker == reflected::urDevicePartition.name;
  return isOverRetained ? std::min(entry.given, entry.retains) : 0;
}

std::vector<std::string> Ledger::takeLeaks() {
  const std::lock_guard lock(mutex_);
  std::map<uint64_t, std::string> leaks;
  for (const auto& [handle, entry] : entries_) {
    if (entry.permanent || entry.references <= excusedReferences(entry)) continue;
    const bool fromQuery = *entry.origin.function() == '\0';
    leaks[entry.serial] =
        format("leaked the {} {}, with {} reference{} never released; it {}", entry.type->name,
               handle, entry.references, entry.references == 1 ? "" : "s",
               fromQuery ? "came from a query" : "was made by " + entry.origin.describe());
  }
  std::erase_if(entries_, [](const auto& item) { return !item.second.permanent; });
  std::vector<std::string> texts;
  texts.reserve(leaks.size());
  for (auto& [serial, text] : leaks) texts.push_back(std::move(text));
  return texts;
}

}  // namespace urchin::layers
