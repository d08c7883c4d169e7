#include "ptx/statement.hpp"

#include <algorithm>

#include "ptx/body.hpp"
#include "ptx/thread.hpp"

namespace ptx {
namespace {

const Instruction* jump(const Instruction* at, Thread&) {
  return at + static_cast<int64_t>(at->constants[0]);
}

const Instruction* jumpIf(const Instruction* at, Thread& thread) {
  return thread.read<bool>(at, 1) ? jump(at, thread) : at + 1;
}

const Instruction* placedAddress(const Instruction* at, Thread& thread) {
  return thread.produce(at, thread.launch->code.symbols[at->constants[1]].address);
}

const Instruction* sharedAddress(const Instruction* at, Thread& thread) {
  const Launch& launch = *thread.launch;
  return thread.produce(at,
                        launch.entry.sharedOffsets[launch.code.symbols[at->constants[1]].address]);
}

uint64_t same(uint64_t value) { return value; }

const Opcode* findOpcode(std::string_view name, std::span<const std::string_view> modifiers) {
  static const auto table = [] {
    std::unordered_map<std::string_view, std::vector<const Opcode*>> all;
    for (const auto family :
         {atomicOpcodes, bitwiseOpcodes, collectiveOpcodes, comparisonOpcodes, controlOpcodes,
          conversionOpcodes, floatingOpcodes, integerOpcodes, movementOpcodes, surfaceOpcodes})
      for (const Opcode& opcode : family()) all[opcode.name].push_back(&opcode);
    return all;
  }();
  const auto found = table.find(name);
  if (found == table.end()) return nullptr;
  for (const Opcode* opcode : found->second)
    for (const std::string_view modifier : modifiers)
      if (const auto type = typeNamed(modifier); type && opcode->types && opcode->types->has(*type))
        return opcode;
  return found->second.back();
}

void parseTerms(Lexer& lexer, std::vector<Term>& terms, std::string_view closer) {
  if (lexer.accept(closer)) return;
  do terms.push_back(parseTerm(lexer));
  while (lexer.accept(","));
  lexer.expect(closer);
}

}  // namespace

Term parseTerm(Lexer& lexer) {
  Term term{.negated = lexer.accept("!")};
  if (lexer.atName()) term.name = lexer.next();
  if (term.name.empty() || lexer.accept("+") || lexer.peek() == "-") term.number = lexer.number();
  return term;
}

Statement::Statement(Body& body, std::string_view text, uint32_t line, std::optional<Term> guard)
    : body_(body),
      details_(body.code().details.emplace_back(Details{.line = line})),
      text_(text),
      opcode_(text.substr(0, text.find('.'))),
      guard_(guard) {
  for (text.remove_prefix(opcode_.size()); !text.empty();) {
    modifiers_.push_back(text.substr(1, text.find('.', 1) - 1));
    text.remove_prefix(1 + modifiers_.back().size());
  }
}

void Statement::parseArguments(Lexer& lexer) {
  if (!findOpcode(opcode_, {})) reject("unknown opcode");
  if (lexer.accept(";")) return;
  do {
    auto& [form, terms] = arguments_.emplace_back();
    if (lexer.accept("{")) {
      form = Form::Vector;
      parseTerms(lexer, terms, "}");
    } else if (lexer.accept("(")) {
      form = Form::List;
      parseTerms(lexer, terms, ")");
    } else if (lexer.accept("[")) {
      form = Form::Address;
      terms.push_back(parseTerm(lexer));
      if (lexer.accept(",")) {
        lexer.expect("{");
        parseTerms(lexer, terms, "}");
      }
      lexer.expect("]");
    } else {
      terms.push_back(parseTerm(lexer));
      form = lexer.accept("|") ? Form::Pair : Form::Scalar;
      if (form == Form::Pair) terms.push_back(parseTerm(lexer));
    }
  } while (lexer.accept(","));
  lexer.expect(";");
}

void Statement::decode() {
  std::vector<Instruction>& instructions = body_.function().instructions;
  const size_t start = instructions.size();
  // A branch tests its own guard. Any other statement is jumped over.
  const bool skippable = guard_ && opcode_ != "bra";
  if (skippable) {
    guard_->negated = !guard_->negated;
    emit(jumpIf, {Operand{}, resolve(*guard_, Type::Pred)});
    guard_.reset();
  }
  findOpcode(opcode_, modifiers_)->decode(*this);
  if (!modifiers_.empty()) reject("unknown modifier " + quote(modifiers_[0]));
  if (argumentsLeft() > 0) reject("too many operands");
  if (skippable) instructions[start].constants[0] = instructions.size() - start;
}

bool Statement::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<uint32_t> Statement::takeAny(Words modifiers) {
  for (uint32_t index = 0; index < modifiers.size(); ++index)
    if (take(modifiers.begin()[index])) return index;
  return std::nullopt;
}

uint32_t Statement::needAny(Words modifiers) {
  if (const auto index = takeAny(modifiers)) return *index;
  std::string why = "expected one of";
  for (const std::string_view modifier : modifiers) why.append(" .").append(modifier);
  reject(why);
}

Type Statement::takeType(Types allowed) {
  for (const std::string_view modifier : modifiers_) {
    const auto type = typeNamed(modifier);
    if (!type) continue;
    if (!allowed.has(*type)) reject("unsupported type " + quote(modifier));
    take(modifier);
    return *type;
  }
  reject("no known type");
}

Space Statement::takeSpace() {
  if (take("global")) return Space::Global;
  if (take("const")) return Space::Const;
  if (takeAny({"shared", "shared::cta"})) return Space::Shared;
  if (take("local")) return Space::Local;
  if (takeAny({"param", "param::entry", "param::func"})) return Space::Param;
  return Space::Generic;
}

uint32_t Statement::takeVectorLength() { return take("v2") ? 2 : take("v4") ? 4 : 1; }

bool Statement::takeRounding() {
  const auto index = takeAny({"rn", "rz", "rm", "rp"});
  if (index) details_.mode.rounding = static_cast<Rounding>(*index);
  return index.has_value();
}

void Statement::takeOrdering() {
  takeAny({"weak", "volatile", "relaxed", "acquire", "release", "acq_rel"});
  takeAny({"cta", "cluster", "gpu", "sys"});
}

Operand Statement::result() { return target(takeArgument(Form::Scalar, "a register")[0]); }

std::array<Operand, 2> Statement::resultPair() {
  if (!nextIs(Form::Pair)) return {result(), Operand{kSinkSlot}};
  const std::vector<Term>& terms = takeArgument(Form::Pair, "two registers");
  return {target(terms[0]), target(terms[1])};
}

std::vector<Operand> Statement::results(size_t length) {
  std::vector<Operand> operands;
  for (const Term& term : takeElements(length)) operands.push_back(target(term));
  return operands;
}

Operand Statement::value(Type type) {
  return resolve(takeArgument(Form::Scalar, "a value")[0], type);
}

std::vector<Operand> Statement::values(Type type, size_t length) {
  std::vector<Operand> operands;
  for (const Term& term : takeElements(length)) operands.push_back(resolve(term, type));
  return operands;
}

Operand Statement::address(Space& space) {
  if (nextLength() > 1) reject("expected an address");
  const Term& term = takeArgument(Form::Address, "an address")[0];
  Operand operand = resolve(term, Type::U64);
  if (space == Space::Param && (operand.slot == kFrameSlot || !inKernel())) space = Space::Local;
  if (space != Space::Generic) return operand;
  // A generic access may name a variable of any space.
  const auto binding = body_.find(term.name);
  if (operand.slot == kFrameSlot)
    operand.constant += kLocalWindow;
  else if (binding && binding->kind == Binding::Kind::KernelParameter)
    operand.constant += kParamWindow;
  else if (binding && binding->kind == Binding::Kind::Symbol &&
           body_.code().symbols[binding->position].isShared())
    operand.constant += kSharedWindow;
  return operand;
}

std::vector<Operand> Statement::surfaceAddress(size_t coordinates) {
  if (nextLength() != 1 + coordinates) reject("wrong number of coordinates");
  std::vector<Operand> operands;
  for (const Term& term : takeArgument(Form::Address, "a surface"))
    operands.push_back(resolve(term, Type::U64));
  return operands;
}

std::vector<Operand> Statement::callVariables() {
  std::vector<Operand> operands;
  if (!nextIs(Form::List)) return operands;
  for (const Term& term : takeArgument(Form::List, "parameters")) {
    const auto binding = body_.find(term.name);
    if (!binding || binding->kind != Binding::Kind::FrameVariable)
      reject(quote(term.name) + " is not a .param variable");
    operands.push_back({kFrameSlot, binding->position});
    operands.push_back(literal(binding->size));
  }
  return operands;
}

Operand Statement::callee() {
  const std::string_view function = name();
  const auto binding = body_.find(function);
  if (!binding || binding->kind != Binding::Kind::Symbol) {
    body_.function().callsIndirectly = true;
    return resolveName(function);
  }
  if (body_.code().symbols[binding->position].kind != Symbol::Kind::Function)
    reject(quote(function) + " is not a function");
  body_.function().uses.push_back(binding->position);
  return literal(kFunctionWindow + binding->position);
}

std::string_view Statement::name() { return takeArgument(Form::Scalar, "a name")[0].name; }

bool Statement::inKernel() const { return body_.isKernel(); }

void Statement::emit(Handler run, std::span<const Operand> operands) {
  Instruction instruction{.run = run, .details = &details_};
  for (size_t index = 0; index < operands.size(); ++index) {
    instruction.slots.at(index) = operands[index].slot;
    instruction.constants.at(index) = operands[index].constant;
  }
  body_.function().instructions.push_back(instruction);
}

void Statement::emit(Handler run, std::initializer_list<Operand> operands) {
  emit(run, std::span(operands.begin(), operands.size()));
}

void Statement::compute(Handler run, std::initializer_list<Type> inputs) {
  std::array<Operand, Instruction::kOperands> operands{result()};
  for (size_t index = 1; const Type type : inputs) operands.at(index++) = value(type);
  emit(run, operands);
}

void Statement::emitMove(Operand to, Operand from) {
  if (from.slot + 1 == nextScratch_ && from.slot >= kFirstScratchSlot && from.constant == 0)
    body_.function().instructions.back().slots[0] = to.slot;
  else
    emit(pure<same>, {to, from});
}

void Statement::emitJump(std::string_view label) {
  if (guard_)
    emit(jumpIf, {Operand{}, resolve(*guard_, Type::Pred)});
  else
    emit(jump, {Operand{}});
  body_.aimAt(label, details_.line);
}

const std::vector<std::string_view>& Statement::branchTargets() {
  const std::string_view list = name();
  const auto* labels = body_.findTargets(list);
  if (!labels) reject(quote(list) + " is not a list of branch targets");
  return *labels;
}

void Statement::reject(const std::string& why) const {
  rejectAt(details_.line, quote(text_) + ": " + why);
}

const std::vector<Term>& Statement::takeArgument(Form form, const char* wanted) {
  if (!nextIs(form))
    reject("expected " + std::string(wanted) + " as operand " + std::to_string(taken_ + 1));
  return arguments_[taken_++].terms;
}

const std::vector<Term>& Statement::takeElements(size_t length) {
  if (nextLength() != length) reject("expected " + std::to_string(length) + " elements");
  return takeArgument(nextIs(Form::Scalar) ? Form::Scalar : Form::Vector, "a vector");
}

Operand Statement::target(const Term& term) {
  if (term.name == "_") return {kSinkSlot};
  const auto binding = body_.find(term.name);
  if (!binding || binding->kind != Binding::Kind::Register || term.negated || term.number.bits != 0)
    reject("the result " + quote(term.name) + " is not a declared register");
  return {binding->position};
}

Operand Statement::resolve(const Term& term, Type type) {
  Operand operand = term.name.empty() ? Operand{} : resolveName(term.name);
  if (term.negated && type != Type::Pred) reject("only a predicate can be negated");
  operand.constant += term.number.as(type) + (term.negated ? 1 : 0);
  return operand;
}

Operand Statement::resolveName(std::string_view name) {
  const auto binding = body_.find(name);
  if (!binding) {
    const auto special = findSpecialRegister(name);
    if (!special) reject("undefined symbol " + quote(name));
    return fetch(special->read, special->constant);
  }
  switch (binding->kind) {
    case Binding::Kind::Register: return {binding->position};
    case Binding::Kind::FrameVariable: return {kFrameSlot, binding->position};
    case Binding::Kind::KernelParameter: return literal(binding->position);
    case Binding::Kind::Symbol: break;
  }
  Symbol& symbol = body_.code().symbols[binding->position];
  body_.function().uses.push_back(binding->position);
  if (symbol.kind == Symbol::Kind::Function) symbol.addressTaken = true;
  return fetch(symbol.isShared() ? sharedAddress : placedAddress, binding->position);
}

Operand Statement::fetch(Handler run, uint64_t constant) {
  if (nextScratch_ == kFirstDeclaredSlot) reject("too many symbols in one statement");
  const Operand scratch{nextScratch_++};
  emit(run, {scratch, literal(constant)});
  return scratch;
}

}  // namespace ptx
