#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "base/status.hpp"

namespace urchin {

/// A ring of shared memory that carries lines from any number of traced processes to `urchin
/// trace`. It has no file and no descriptor, so a program cannot close it, a full disk cannot stop
/// it, and it is gone with the last process that has it.
class TraceBuffer {
 public:
  /// How long the reader may stand still before writers stop waiting for it.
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
