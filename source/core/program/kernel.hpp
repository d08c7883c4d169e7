#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/os/spin_lock.hpp"
#include "core/object/object.hpp"
#include "core/program/kernel_traits.hpp"

namespace urchin {

using Size3 = std::array<size_t, 3>;

/// One argument of a kernel. It owns nothing.
struct Argument {
  enum class Kind : uint8_t { Value, Local, Pointer, Mem, Sampler };

  static Argument ofMem(uint32_t index, const Mem* mem,
                        const ur_kernel_arg_mem_obj_properties_t* properties) {
    return {index, Kind::Mem, mem, 0,
            properties && properties->memoryAccess == UR_MEM_FLAG_READ_ONLY};
  }

  uint32_t index;
  Kind kind;
  /// The value's bytes, the pointer itself, or the object.
  const void* data = nullptr;
  /// Of a value, or of local memory.
  size_t size = 0;
  /// For a buffer or an image that the kernel leaves as it is.
  bool readOnly = false;
};

/// An argument as a kernel remembers it, with a copy of a value's bytes.
struct KeptArgument {
  Argument argument{};
  std::string bytes;
  bool isSet = false;
  /// For a buffer, as in its layout. Unknown for an image and for a buffer that was imported.
  std::optional<uintptr_t> host;

  bool isObject() const {
    return argument.kind == Argument::Kind::Mem || argument.kind == Argument::Kind::Sampler;
  }
  Argument view() const {
    Argument whole = argument;
    if (whole.kind == Argument::Kind::Value) whole.data = bytes.data();
    return whole;
  }
};

class KernelBase : public Object<Kernel, ur_kernel_handle_t> {
 public:
  struct Facts {
    std::string name;
    uint32_t argumentCount = 0;
    /// All zero if the kernel takes any.
    Size3 requiredGroup{};
    /// If the driver cannot say, `argumentCount` is only the most that there can be.
    bool countIsKnown = true;
    /// The most bytes in one value, for a driver that would take any number.
    size_t largestValue = SIZE_MAX;
  };

  KernelBase(Program& program, Facts facts);
  ~KernelBase();

  Program& program() const { return *program_; }
  const std::string& name() const { return facts_.name; }
  bool takesPointersFromValues() const { return traits_.takesPointersFromValues; }
  /// False only if the kernel's code shows that the parameter is no pointer to global memory.
  bool mayBePointer(uint32_t index) const {
    return index >= traits_.parameterSizes.size() ||
           std::ranges::binary_search(traits_.pointerParameters, index);
  }
  bool prints() const { return traits_.prints; }
  bool mayPrint() const { return traits_.prints || !traits_.isSurveyed; }
  bool mayPoll() const { return traits_.mayPoll; }
  const Size3& requiredGroup() const { return facts_.requiredGroup; }

  /// Guards the arguments, so that a launch sees whole ones.
  SpinLock& lock() { return lock_; }

  Status setArgument(const Argument& argument);
  /// The same for the commonest kind. Whatever is unusual is left to `setArgument`.
  template <class Self = Kernel>
  [[gnu::always_inline]] Status setPointer(uint32_t index, const void* pointer) {
    if (!tryRebind<Self>(index, pointer)) [[unlikely]]
      UR_TRY(setPointerAnew(index, pointer));
    return {};
  }
  std::vector<KeptArgument> arguments();
  /// The caller of these five holds the lock.
  Status setLocked(const Argument& argument);
  template <class Self = Kernel>
  [[gnu::always_inline]] bool rebindLocked(uint32_t index, const void* pointer) {
    if (index >= keptCount_) [[unlikely]]
      return false;
    Argument& kept = arguments_[index].argument;
    if (kept.kind != Argument::Kind::Pointer ||
        !static_cast<Self*>(this)->rebindPointer(index, pointer)) [[unlikely]]
      return false;
    kept.data = pointer;
    return true;
  }
  std::span<const KeptArgument> lockedArguments() const { return arguments_; }
  /// Whether a launch may touch memory other than through its arguments.
  bool isIndirect() const { return indirections_ != 0; }
  /// Whether a launch may touch memory through a buffer or a value, and is not indirect anyway.
  bool hasPossibleAddresses() const { return carriers_ != 0 && !isIndirect(); }
  /// The application has the driver's kernel, and can set arguments unseen.
  void loseTrackOfArguments() { indirections_ |= kAlwaysIndirect; }

  const Facts& facts() const { return facts_; }
  Status query(ur_kernel_info_t name, const Reply<ur_kernel_info_t>& reply) const;
  Status queryGroup(Device& device, ur_kernel_group_info_t name,
                    const Reply<ur_kernel_group_info_t>& reply) const;

  /// The most work-items in a group of this kernel. Zero if unknown.
  size_t largestGroup(Device& device) const;

  /// For `Facts`. A CPU's kernels can take more than its device says.
  static size_t largestValueOnGpus(const Program& program);
  static Status checkExecInfo(const ur_kernel_exec_info_t& name, size_t size);

  /// Adds the kernels that the program does have.
  static Status explainName(Status failure, const Program& program, std::string_view name);

 private:
  static constexpr uint32_t kAlwaysIndirect = uint32_t{1} << 31;

  /// Whether an argument leads to memory that we cannot name.
  bool hidesMemory(uint32_t index, const KeptArgument& kept) const;
  template <class Self>
  [[gnu::always_inline]] bool tryRebind(uint32_t index, const void* pointer) {
    const std::lock_guard guard(lock_);
    return rebindLocked<Self>(index, pointer);
  }
  Status checkValueSize(const Argument& argument) const;
  Status setPointerAnew(uint32_t index, const void* pointer);
  [[gnu::cold]] Status explainArgument(Status failure, const Argument& argument) const;

  Ref<Program> program_;
  Facts facts_;
  SpinLock lock_;
  std::vector<KeptArgument> arguments_;
  /// Its size, without a division.
  uint32_t keptCount_;
  const KernelTraits& traits_;
  /// How many arguments hide memory, and `kAlwaysIndirect`.
  uint32_t indirections_;
  /// How many arguments are buffers, and one more if it takes pointers from values.
  uint32_t carriers_;
};

}  // namespace urchin
