// A module in its decoded form.
#pragma once

#include <deque>

#include "ptx/floats.hpp"
#include "ptx/ptx.hpp"

namespace ptx {

enum class Space : uint8_t { Generic, Global, Const, Shared, Local, Param };

/// The generic addresses of the spaces that are not global. No host pointer has these upper bits.
inline constexpr uint64_t kSharedWindow = 0xFFFF'0001ULL << 32;
inline constexpr uint64_t kLocalWindow = 0xFFFF'0002ULL << 32;
inline constexpr uint64_t kParamWindow = 0xFFFF'0003ULL << 32;
/// A function's address is this plus the index of its symbol.
inline constexpr uint64_t kFunctionWindow = 0xFFFF'0004ULL << 32;

/// The register slots that every frame starts with.
inline constexpr uint32_t kZeroSlot = 0;
inline constexpr uint32_t kSinkSlot = 1;
/// Holds the local address of the frame's variables.
inline constexpr uint32_t kFrameSlot = 2;
/// These hold the special registers and addresses that one statement names.
inline constexpr uint32_t kFirstScratchSlot = 3;
inline constexpr uint32_t kFirstDeclaredSlot = 8;

/// A register plus a constant. This one form covers literals, addresses and negated predicates.
struct Operand {
  uint32_t slot = kZeroSlot;
  uint64_t constant = 0;
};

constexpr Operand literal(uint64_t value) { return {kZeroSlot, value}; }

struct Instruction;
struct Thread;

/// Returns the next instruction, or null when the thread stops running.
using Handler = const Instruction* (*)(const Instruction*, Thread&);

/// What only the rarer instructions and the messages need.
struct Details {
  uint32_t line = 0;
  Type type = Type::B64;
  Type sourceType = Type::B64;
  Space space = Space::Generic;
  FloatMode mode;
  double (*formula)(double, double, double) = nullptr;
  /// The operands that do not fit the instruction itself.
  std::vector<Operand> operands;
};

/// Fills one cache line. The result, if any, is the first operand.
struct Instruction {
  static constexpr size_t kOperands = 4;

  Handler run;
  std::array<uint32_t, kOperands> slots;
  std::array<uint64_t, kOperands> constants;
  const Details* details;
};

struct Function {
  std::string name;
  std::vector<Instruction> instructions;
  /// Where the caller's values lie in the frame's local memory.
  std::vector<Parameter> parameters;
  std::vector<Parameter> results;
  uint32_t slots = kFirstDeclaredSlot;
  uint32_t frameBytes = 0;
  uint32_t frameAlignment = 16;
  /// The symbols that the body names.
  std::vector<uint32_t> uses;
  bool callsIndirectly = false;
};

/// Some bytes of a symbol's address, within a variable's initial value.
struct Relocation {
  size_t offset;
  uint32_t size;
  uint32_t symbol;
  uint64_t addend;
  uint32_t shift;
};

struct Symbol {
  enum class Kind { Function, Kernel, Global, Const, Shared, DynamicShared };

  bool isShared() const { return kind == Kind::Shared || kind == Kind::DynamicShared; }

  std::string name;
  Kind kind = Kind::Function;
  bool defined = false;
  bool weak = false;
  bool addressTaken = false;

  Function function;
  Kernel kernel;

  size_t size = 0;
  size_t alignment = 1;
  std::vector<std::byte> initial;
  std::vector<Relocation> relocations;
  /// The address of a placed variable, or the index of a shared one among all shared ones.
  uint64_t address = 0;
};

/// What a launch needs besides the public `Kernel`.
struct Entry {
  const Function* function;
  std::vector<uint32_t> sharedOffsets;
};

struct Module::Code {
  std::deque<Symbol> symbols;
  std::deque<Details> details;
  std::vector<Kernel> kernels;
  std::vector<Entry> entries;
  std::vector<Variable> variables;
  std::vector<uint32_t> variableSymbols;
  /// The memory of each variable, read-only for constants.
  std::vector<Region> homes;
};

}  // namespace ptx
