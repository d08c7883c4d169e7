// An interpreter for the PTX that DPC++ emits. It knows nothing of the CUDA API.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace ptx {

using Dim3 = std::array<uint32_t, 3>;

/// Text that is malformed, has an unknown opcode, or names an undefined symbol.
struct Rejected : std::runtime_error {
  using runtime_error::runtime_error;
};

/// What ends a kernel on a GPU.
struct Fault : std::runtime_error {
  enum class Kind { IllegalAddress, MisalignedAddress, Assert, Trap, Deadlock };

  Fault(Kind kind, const std::string& text) : runtime_error(text), kind(kind) {}

  Kind kind;
};

/// Addresses from `start` that the interpreter may reach at `bytes`.
struct Region {
  uint64_t start = 0;
  size_t size = 0;
  std::byte* bytes = nullptr;
  bool writable = true;
};

/// A packed array of pixels. Unused dimensions are 1.
struct Surface {
  std::byte* bytes;
  Dim3 extent;
  uint32_t pixelSize;
};

/// What lies outside a kernel. A `Grid` forgets the answers whenever `run` returns.
class Machine {
 public:
  virtual ~Machine() = default;

  /// The allocation that holds a global address.
  virtual std::optional<Region> region(uint64_t address) = 0;
  virtual std::optional<Surface> surface(uint64_t handle) = 0;
  virtual uint64_t nanoseconds() = 0;
  virtual void print(std::string_view text, bool isError) = 0;
};

struct Parameter {
  uint32_t offset;
  uint32_t size;
};

struct Kernel {
  std::string name;
  std::vector<Parameter> parameters;
  uint32_t parameterBytes = 0;
  uint32_t staticSharedBytes = 0;
  uint32_t localBytes = 0;
  /// From .reqntid, .maxntid and .reqnctapercluster, padded with ones.
  std::optional<Dim3> requiredBlock;
  std::optional<Dim3> largestBlock;
  std::optional<Dim3> requiredCluster;
};

/// A variable in the global or the constant space.
struct Variable {
  std::string name;
  size_t size;
  size_t alignment;
};

struct Header {
  /// 87 for `.version 8.7`.
  int version;
  /// 90 for `.target sm_90`.
  int target;
};

/// Checks one source, whose external symbols may stay undefined. Throws `Rejected`.
Header check(std::string_view source);

class Module {
 public:
  /// Links the sources. Throws `Rejected`.
  explicit Module(std::span<const std::string> sources);
  ~Module();

  std::span<const Kernel> kernels() const;
  std::span<const Variable> variables() const;

  /// Gives each variable its memory, and writes its initial value. Call it once, before any launch.
  void place(std::span<const Region> homes);

  struct Code;
  const Code& code() const { return *code_; }

 private:
  std::unique_ptr<Code> code_;
};

struct Shape {
  Dim3 grid;
  Dim3 block;
  Dim3 cluster{1, 1, 1};
  uint32_t dynamicSharedBytes = 0;
  /// All blocks run at once, so that they can wait for each other.
  bool cooperative = false;
};

/// One launch. The module and the machine must outlive it.
class Grid {
 public:
  Grid(const Module& module, size_t kernel, Shape shape, std::vector<std::byte> parameters,
       Machine& machine);
  ~Grid();

  /// Runs about `budget` instructions, and says whether the launch has ended. Throws `Fault`.
  bool run(uint64_t budget);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace ptx
