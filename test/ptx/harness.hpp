// Runs pieces of PTX on a small machine.
#pragma once

#include <gtest/gtest.h>

#include "ptx/ptx.hpp"

namespace ptx::test {

inline const std::string kHeader = ".version 8.7\n.target sm_90\n.address_size 64\n";

/// A source whose kernel `k` has the registers %p0-7, %h0-7, %r0-7 and %d0-7, all in scope of
/// `body`. %t is the thread's x index, %b the block's, %out the address of the memory, and %mine
/// that of the thread's own word in it. `before` goes ahead of the kernel.
std::string kernelWith(const std::string& body, const std::string& before = "");

inline Shape blocksOf(uint32_t blocks, uint32_t threads) {
  return {{blocks, 1, 1}, {threads, 1, 1}};
}

class Rig final : public Machine {
 public:
  static constexpr uint64_t kMemory = 0x10000;
  static constexpr uint64_t kReadOnlyView = 0x20000;
  static constexpr uint64_t kSurface = 7;

  explicit Rig(const std::vector<std::string>& sources);
  explicit Rig(const std::string& body, const std::string& before = "");

  Grid launch(const Shape& shape = blocksOf(1, 1));
  /// Runs the kernel to its end, and returns the first words of the memory.
  std::vector<uint32_t> run(size_t count, const Shape& shape = blocksOf(1, 1));
  /// Holds if the kernel ends in that kind of fault, with a message that contains `text`.
  testing::AssertionResult faults(Fault::Kind kind, const std::string& text,
                                  const Shape& shape = blocksOf(1, 1));

  std::optional<Region> region(uint64_t address) override;
  /// The memory as 4 by 3 by 2 pixels of one word.
  std::optional<Surface> surface(uint64_t handle) override;
  uint64_t nanoseconds() override { return 0x1'0000'0002; }
  void print(std::string_view text, bool isError) override { (isError ? errors : output) += text; }

  Module module;
  std::vector<uint32_t> words = std::vector<uint32_t>(1024);
  std::string output;
  std::string errors;

 private:
  std::vector<std::vector<std::byte>> variables_;
};

using Words = std::vector<uint32_t>;

}  // namespace ptx::test
