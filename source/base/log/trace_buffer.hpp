// The shared memory through which `urchin trace` receives its lines.
#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "base/status.hpp"

namespace urchin {

/// A ring buffer that any number of traced processes write and `urchin trace` reads. It is System V
/// shared memory, with no file and no descriptor, so a program cannot close it and a full disk does
/// not affect it. The kernel frees it when the last process detaches.
class TraceBuffer {
 public:
  /// How long writers wait for a reader that makes no progress, before they start to drop lines.
  static constexpr std::chrono::milliseconds kPatience{2000};

  enum class Kind { Call, Record };

  static Result<std::shared_ptr<TraceBuffer>> create();
  /// Opens the buffer that another process has made, by its `id`.
  static Result<std::shared_ptr<TraceBuffer>> open(std::string_view id);

  TraceBuffer() = default;
  TraceBuffer(const TraceBuffer&) = delete;
  ~TraceBuffer();

  std::string id() const { return std::to_string(id_); }

  /// Adds the whole line with a line break, or counts it as lost. While the ring is full, it waits
  /// as long as the reader makes progress.
  void write(Kind kind, std::string_view line) noexcept;
  void noteLost(Kind kind) noexcept;

  /// Removes some of the oldest bytes, which need not end with a line. Only one thread may read.
  std::string read();
  uint64_t bytesRead() const;
  uint64_t lost(Kind kind) const;

  /// From now on, lines are neither kept nor counted.
  void close();
  bool isClosed() const;

 private:
  struct Shared;

  Status attach(int id);
  bool tryAppend(std::string_view line) noexcept;

  int id_ = -1;
  Shared* shared_ = nullptr;
};

}  // namespace urchin
