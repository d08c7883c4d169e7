// Reports calls to XPTI, Intel's tracing framework.
#pragma once

#include <memory>

#include "base/status.hpp"
#include "layers/call.hpp"
#include "layers/origin.hpp"

namespace urchin::layers {

/// The XPTI stream `ur.call`, which `sycl-trace --ur.call` reads.
class Xpti {
 public:
  /// What a call's two notifications share.
  struct Span {
    void* event = nullptr;
    uint64_t instance = 0;
  };

  static Result<std::shared_ptr<Xpti>> open(const std::string& library);

  /// Tells the subscribers that the stream has ended.
  void close() const;

  Span begin(const Call& call, const CodeLocator& locator) const;
  void end(const Call& call, Span span, ur_result_t result) const;

 private:
  void notify(const Call& call, uint16_t point, Span span, ur_result_t* result) const;

  uint8_t stream_ = 0;
  void (*finalize_)(const char*) = nullptr;
  uint64_t (*uniqueId_)() = nullptr;
  void* (*makeEvent_)(const char*, void*, uint16_t, int, uint64_t*) = nullptr;
  void (*releaseEvent_)(void*) = nullptr;
  int32_t (*notify_)(uint8_t, uint16_t, void*, void*, uint64_t, const void*) = nullptr;
};

}  // namespace urchin::layers
