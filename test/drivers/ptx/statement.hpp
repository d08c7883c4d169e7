// One statement on its way from text to instructions.
#pragma once

#include <initializer_list>

#include "ptx/code.hpp"
#include "ptx/lexer.hpp"

namespace ptx {

class Body;

/// A name, a number, or their sum.
struct Term {
  std::string_view name;
  Number number;
  bool negated = false;
};

Term parseTerm(Lexer& lexer);

/// A decoder takes the modifiers and the arguments that it knows. Any left over are rejected.
class Statement {
 public:
  enum class Form { Scalar, Pair, Vector, Address, List };
  using Words = std::initializer_list<std::string_view>;

  Statement(Body& body, std::string_view text, uint32_t line, std::optional<Term> guard = {});

  void parseArguments(Lexer& lexer);
  void decode();

  bool take(std::string_view modifier);
  /// Returns the position in `modifiers` of the one that is present.
  std::optional<uint32_t> takeAny(Words modifiers);
  uint32_t needAny(Words modifiers);
  /// Takes the first type that is left.
  Type takeType(Types allowed);
  Space takeSpace();
  uint32_t takeVectorLength();
  /// Takes `.rn`, `.rz`, `.rm` or `.rp` into the details.
  bool takeRounding();
  /// Takes what orders an access, all of which the host's own ordering satisfies.
  void takeOrdering();

  size_t argumentsLeft() const { return arguments_.size() - taken_; }
  bool nextIs(Form form) const { return argumentsLeft() > 0 && arguments_[taken_].form == form; }
  size_t nextLength() const { return argumentsLeft() > 0 ? arguments_[taken_].terms.size() : 0; }

  // Each of these takes the next argument.
  Operand result();
  /// `a|b`, where `b` may be absent.
  std::array<Operand, 2> resultPair();
  std::vector<Operand> results(size_t length);
  Operand value(Type type);
  std::vector<Operand> values(Type type, size_t length);
  /// Turns `Param` into `Local` for the parameters of calls, which lie on the stack.
  Operand address(Space& space);
  /// A handle, and then that many coordinates.
  std::vector<Operand> surfaceAddress(size_t coordinates);
  /// A call's variables, each as its offset and its size, or nothing if no list is next.
  std::vector<Operand> callVariables();
  Operand callee();
  std::string_view name();

  Details& details() { return details_; }
  bool inKernel() const;

  void emit(Handler run, std::span<const Operand> operands);
  void emit(Handler run, std::initializer_list<Operand> operands);
  /// Emits an instruction with one result and values of these types.
  void compute(Handler run, std::initializer_list<Type> inputs);
  /// Copies a value, or has the instruction that fetched it write to `to` at once.
  void emitMove(Operand to, Operand from);
  void emitJump(std::string_view label);
  const std::vector<std::string_view>& branchTargets();

  [[noreturn]] void reject(const std::string& why) const;

 private:
  struct Argument {
    Form form;
    std::vector<Term> terms;
  };

  const std::vector<Term>& takeArgument(Form form, const char* wanted);
  const std::vector<Term>& takeElements(size_t length);
  Operand target(const Term& term);
  Operand resolve(const Term& term, Type type);
  Operand resolveName(std::string_view name);
  Operand fetch(Handler run, uint64_t constant);

  Body& body_;
  Details& details_;
  std::string_view text_;
  std::string_view opcode_;
  std::optional<Term> guard_;
  std::vector<std::string_view> modifiers_;
  std::vector<Argument> arguments_;
  size_t taken_ = 0;
  uint32_t nextScratch_ = kFirstScratchSlot;
};

struct Opcode {
  std::string_view name;
  void (*decode)(Statement&);
  /// If set, the entry applies only to statements that have one of these types.
  std::optional<Types> types = std::nullopt;
};

std::span<const Opcode> atomicOpcodes();
std::span<const Opcode> bitwiseOpcodes();
std::span<const Opcode> collectiveOpcodes();
std::span<const Opcode> comparisonOpcodes();
std::span<const Opcode> controlOpcodes();
std::span<const Opcode> conversionOpcodes();
std::span<const Opcode> floatingOpcodes();
std::span<const Opcode> integerOpcodes();
std::span<const Opcode> movementOpcodes();
std::span<const Opcode> surfaceOpcodes();

/// A handler that writes the register, and the constant that it needs as its second operand.
struct SpecialRegister {
  Handler read;
  uint64_t constant;
};

std::optional<SpecialRegister> findSpecialRegister(std::string_view name);

}  // namespace ptx
