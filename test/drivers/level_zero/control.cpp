// The functions of test_driver.h.
#include "memory.hpp"

namespace {

using ze_driver::driver;

std::unique_lock<std::mutex> lockDriver() { return std::unique_lock(driver().mutex); }

template <size_t Size>
const char* keep(char (&buffer)[Size], std::string_view text) {
  buffer[text.copy(buffer, Size - 1)] = '\0';
  return buffer;
}

}  // namespace

uint64_t zeTestDriverCalls(const char* name) {
  const auto lock = lockDriver();
  return driver().ledger.calls(name);
}

uint64_t zeTestDriverCopyEngineAppends() {
  const auto lock = lockDriver();
  return driver().copyEngineAppends;
}

uint64_t zeTestDriverOffloadingAppends() {
  const auto lock = lockDriver();
  return driver().offloadingAppends;
}

void zeTestDriverInterruptNextCopy(void (*function)(void*), void* data) {
  const auto lock = lockDriver();
  driver().copyInterruption = [=] { function(data); };
}

uint64_t zeTestDriverStalls() {
  const auto lock = lockDriver();
  return driver().stalls;
}

void zeTestDriverResetCalls() {
  const auto lock = lockDriver();
  driver().ledger.resetCalls();
  driver().copyEngineAppends = driver().offloadingAppends = driver().stalls = 0;
}

uint64_t zeTestDriverResidentAllocations() {
  const auto lock = lockDriver();
  const auto& regions = ze_driver::regions();
  return std::count_if(regions.begin(), regions.end(),
                       [](const auto& entry) { return entry.second->isResident; });
}

void zeTestDriverFailNth(uint64_t nth, int result) {
  const auto lock = lockDriver();
  driver().ledger.fail(nullptr, nth, result);
}

void zeTestDriverFailNext(const char* name, int result) {
  const auto lock = lockDriver();
  driver().ledger.fail(name, 1, result);
}

const char* zeTestDriverFailedFunction() {
  thread_local char name[128];
  const auto lock = lockDriver();
  return keep(name, driver().ledger.failedFunction());
}

uint64_t zeTestDriverLive(ZeTestDriverKind kind) {
  const auto lock = lockDriver();
  return kind < ZE_TEST_DRIVER_KIND_COUNT ? ze_driver::liveObjects(kind) : 0;
}

uint64_t zeTestDriverMisuses() {
  const auto lock = lockDriver();
  return driver().misuses;
}

const char* zeTestDriverLastMisuse() {
  thread_local char text[512];
  const auto lock = lockDriver();
  return keep(text, driver().lastMisuse);
}

void zeTestDriverLoseDevice() {
  const auto lock = lockDriver();
  ze_driver::loseDevice();
}

void zeTestDriverRecoverDevice() {
  const auto lock = lockDriver();
  driver().lost = false;
}

void zeTestDriverAdvanceClock(uint64_t nanoseconds) {
  const auto lock = lockDriver();
  ze_driver::advanceClock(nanoseconds);
}
