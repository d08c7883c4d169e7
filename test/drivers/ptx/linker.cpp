#include "ptx/linker.hpp"

#include <algorithm>

namespace ptx {

using Kind = Symbol::Kind;

uint32_t Linker::declare(const Lexer& lexer, std::string_view name, Kind kind, Linkage linkage) {
  const auto fresh = static_cast<uint32_t>(code_.symbols.size());
  uint32_t index = fresh;
  if (const auto known = find(name))
    index = *known;
  else if (linkage != Linkage::Internal)
    index = exported_.try_emplace(name, fresh).first->second;
  if (index == fresh) add({.name = std::string(name), .kind = kind});
  if (code_.symbols[index].kind != kind)
    lexer.reject(quote(name) + " was declared as another kind of symbol");
  declared_[name] = index;
  return index;
}

void Linker::define(const Lexer& lexer, uint32_t index, Symbol definition) {
  Symbol& symbol = code_.symbols[index];
  if (symbol.defined && definition.weak) return;
  if (symbol.defined && !symbol.weak) lexer.reject(quote(symbol.name) + " is defined twice");
  definition.defined = true;
  definition.addressTaken = symbol.addressTaken;
  symbol = std::move(definition);
}

uint32_t Linker::add(Symbol definition) {
  code_.symbols.push_back(std::move(definition));
  return static_cast<uint32_t>(code_.symbols.size() - 1);
}

std::optional<uint32_t> Linker::find(std::string_view name) const {
  const auto found = declared_.find(name);
  return found == declared_.end() ? std::nullopt : std::optional(found->second);
}

void Linker::finish() {
  size_t sharedVariables = 0;
  for (uint32_t index = 0; Symbol& symbol : code_.symbols) {
    if (symbol.kind == Kind::Function || symbol.kind == Kind::Kernel) {
      symbol.address = kFunctionWindow + index;
      if (!symbol.defined) symbol.defined = defineBuiltin(symbol.function);
    } else if (symbol.isShared()) {
      symbol.address = sharedVariables++;
    } else if (symbol.defined) {
      code_.variables.push_back({symbol.name, symbol.size, symbol.alignment});
      code_.variableSymbols.push_back(index);
    }
    ++index;
  }
  for (uint32_t index = 0; const Symbol& symbol : code_.symbols) {
    for (const uint32_t used : symbol.function.uses) requireDefinition(used, symbol);
    for (const Relocation& used : symbol.relocations) requireDefinition(used.symbol, symbol);
    if (symbol.kind == Kind::Kernel && symbol.defined) addKernel(index, sharedVariables);
    ++index;
  }
}

void Linker::requireDefinition(uint32_t index, const Symbol& user) const {
  const Symbol& symbol = code_.symbols[index];
  if (!symbol.defined && symbol.kind != Kind::DynamicShared)
    throw Rejected("undefined symbol " + quote(symbol.name) + ", which " + quote(user.name) +
                   " uses");
}

std::vector<uint32_t> Linker::reachableFrom(uint32_t kernel) const {
  std::vector<bool> seen(code_.symbols.size());
  std::vector<uint32_t> reached;
  const auto reach = [&](uint32_t index) {
    if (!seen[index]) reached.push_back(index);
    seen[index] = true;
  };
  reach(kernel);
  for (size_t visited = 0; visited < reached.size();) {
    const Function& function = code_.symbols[reached[visited++]].function;
    for (const uint32_t used : function.uses) reach(used);
    if (!function.callsIndirectly) continue;
    for (uint32_t index = 0; index < seen.size(); ++index)
      if (code_.symbols[index].addressTaken) reach(index);
  }
  return reached;
}

void Linker::addKernel(uint32_t index, size_t sharedVariables) {
  Entry entry{&code_.symbols[index].function, std::vector<uint32_t>(sharedVariables)};
  const std::vector<uint32_t> reached = reachableFrom(index);
  uint64_t end = 0;
  size_t dynamicAlignment = 1;
  for (const uint32_t used : reached) {
    const Symbol& symbol = code_.symbols[used];
    if (symbol.kind == Kind::DynamicShared)
      dynamicAlignment = std::max({dynamicAlignment, symbol.alignment, size_t{16}});
    if (symbol.kind != Kind::Shared) continue;
    end = alignUp(end, symbol.alignment);
    entry.sharedOffsets[symbol.address] = static_cast<uint32_t>(end);
    end += symbol.size;
  }
  end = alignUp(end, dynamicAlignment);
  if (end > INT32_MAX)
    throw Rejected(quote(code_.symbols[index].name) + " has too much shared memory");
  const auto staticBytes = static_cast<uint32_t>(end);
  for (const uint32_t used : reached)
    if (const Symbol& symbol = code_.symbols[used]; symbol.kind == Kind::DynamicShared)
      entry.sharedOffsets[symbol.address] = staticBytes;

  code_.kernels.push_back(code_.symbols[index].kernel);
  code_.kernels.back().staticSharedBytes = staticBytes;
  code_.entries.push_back(std::move(entry));
}

}  // namespace ptx
