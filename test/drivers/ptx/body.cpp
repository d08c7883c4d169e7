#include "ptx/body.hpp"

#include <algorithm>
#include <charconv>

#include "ptx/statement.hpp"

namespace ptx {
namespace {

constexpr uint32_t kMostSlots = 1U << 22;

}  // namespace

Body::Body(Lexer& lexer, Linker& linker, Symbol& symbol)
    : lexer_(lexer), linker_(linker), symbol_(symbol), scopes_(1) {}

Parameter Body::declareParameter(const Declaration& declaration) {
  if (!isKernel()) return declareInFrame(declaration);
  const Parameter place = allocate(lexer_, declaration, symbol_.kernel.parameterBytes);
  bind(declaration.name, {Binding::Kind::KernelParameter, place.offset, place.size});
  return place;
}

void Body::parse() {
  lexer_.expect("{");
  while (!scopes_.empty()) {
    if (lexer_.accept("{"))
      scopes_.push_back({.frameStart = frameEnd_});
    else if (lexer_.accept("}"))
      closeScope();
    else if (lexer_.atDirective())
      parseDirective();
    else
      parseStatement();
  }
  Statement(*this, "ret", lexer_.line()).decode();
}

std::optional<Binding> Body::find(std::string_view name) const {
  const size_t stem = name.find_last_not_of("0123456789") + 1;
  uint32_t number = UINT32_MAX;
  std::from_chars(name.data() + stem, name.data() + name.size(), number);
  for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
    if (const auto found = scope->names.find(name); found != scope->names.end())
      return found->second;
    const auto range = scope->registerRanges.find(name.substr(0, stem));
    if (range != scope->registerRanges.end() && number < range->second.size)
      return Binding{Binding::Kind::Register, range->second.position + number};
  }
  if (const auto index = linker_.find(name)) return Binding{Binding::Kind::Symbol, *index};
  return std::nullopt;
}

const std::vector<std::string_view>* Body::findTargets(std::string_view name) const {
  const auto found = targets_.find(name);
  return found == targets_.end() ? nullptr : &found->second;
}

void Body::aimAt(std::string_view label, uint32_t line) {
  scopes_.back().jumps.push_back({label, function().instructions.size() - 1, line});
}

void Body::bind(std::string_view name, Binding binding) {
  if (!scopes_.back().names.emplace(name, binding).second)
    lexer_.reject(quote(name) + " is declared twice");
}

Parameter Body::declareInFrame(const Declaration& declaration) {
  const Parameter place = allocate(lexer_, declaration, frameEnd_);
  function().frameBytes = std::max(function().frameBytes, frameEnd_);
  function().frameAlignment = std::max(function().frameAlignment, declaration.alignment);
  bind(declaration.name, {Binding::Kind::FrameVariable, place.offset, place.size});
  return place;
}

void Body::parseRegisters() {
  if (!lexer_.atDirective() || !typeNamed(lexer_.peek().substr(1)))
    lexer_.unexpected("a scalar type");
  lexer_.next();
  do {
    const std::string_view name = lexer_.name();
    Binding binding{Binding::Kind::Register, function().slots, 1};
    if (lexer_.accept("<")) {
      binding.size = lexer_.count();
      lexer_.expect(">");
      scopes_.back().registerRanges[name] = binding;
    } else {
      bind(name, binding);
    }
    function().slots += binding.size;
    if (function().slots > kMostSlots) lexer_.reject("too many registers");
  } while (lexer_.accept(","));
  lexer_.expect(";");
}

void Body::parseDirective() {
  if (lexer_.peek() == ".loc" || lexer_.peek() == ".file") {
    lexer_.skipLine();
  } else if (lexer_.accept(".pragma")) {
    lexer_.skipPast(';');
  } else if (lexer_.accept(".reg")) {
    parseRegisters();
  } else if (lexer_.peek() == ".local" || lexer_.peek() == ".param") {
    const bool isLocal = lexer_.next() == ".local";
    const Parameter place = declareInFrame(parseDeclaration(lexer_));
    if (isLocal) symbol_.kernel.localBytes += place.size;
    lexer_.expect(";");
  } else if (const auto kind = acceptVariableSpace(lexer_)) {
    const Declaration declaration = parseDeclaration(lexer_);
    const uint32_t index = linker_.add(parseDefinition(lexer_, linker_, declaration, *kind));
    bind(declaration.name, {Binding::Kind::Symbol, index});
  } else {
    lexer_.reject("unknown directive " + quote(lexer_.peek()));
  }
}

void Body::parseLabel(std::string_view name) {
  if (lexer_.accept(".branchtargets")) {
    std::vector<std::string_view>& labels = targets_[name];
    labels.clear();
    do labels.push_back(lexer_.name());
    while (lexer_.accept(","));
    lexer_.expect(";");
  } else if (lexer_.accept(".callprototype") || lexer_.accept(".calltargets")) {
    // A call is checked against the function that it reaches.
    lexer_.skipPast(';');
  } else if (!scopes_.back().labels.emplace(name, function().instructions.size()).second) {
    lexer_.reject("the label " + quote(name) + " is defined twice");
  }
}

void Body::parseStatement() {
  const uint32_t line = lexer_.line();
  std::optional<Term> guard;
  if (lexer_.accept("@")) guard = parseTerm(lexer_);
  const std::string_view word = lexer_.name();
  if (!guard && lexer_.accept(":")) return parseLabel(word);
  Statement statement(*this, word, line, guard);
  statement.parseArguments(lexer_);
  statement.decode();
}

void Body::closeScope() {
  const Scope scope = std::move(scopes_.back());
  scopes_.pop_back();
  frameEnd_ = scope.frameStart;
  for (const Jump& jump : scope.jumps) {
    if (const auto label = scope.labels.find(jump.label); label != scope.labels.end())
      function().instructions[jump.instruction].constants[0] = label->second - jump.instruction;
    else if (!scopes_.empty())
      scopes_.back().jumps.push_back(jump);
    else
      rejectAt(jump.line, "undefined label " + quote(jump.label));
  }
}

}  // namespace ptx
