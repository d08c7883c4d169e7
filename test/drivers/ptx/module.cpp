#include <algorithm>
#include <cstring>

#include "ptx/linker.hpp"

namespace ptx {

Header check(std::string_view source) {
  Module::Code code;
  Linker linker(code);
  return parseSource(source, linker);
}

Module::Module(std::span<const std::string> sources) : code_(std::make_unique<Code>()) {
  Linker linker(*code_);
  for (const std::string& source : sources) parseSource(source, linker);
  linker.finish();
}

Module::~Module() = default;

std::span<const Kernel> Module::kernels() const { return code_->kernels; }

std::span<const Variable> Module::variables() const { return code_->variables; }

void Module::place(std::span<const Region> homes) {
  if (!std::ranges::equal(homes, code_->variables, std::ranges::greater_equal(), &Region::size,
                          &Variable::size))
    throw std::invalid_argument("each variable needs one home that is large enough");
  code_->homes.assign(homes.begin(), homes.end());
  for (size_t index = 0; Region& home : code_->homes) {
    Symbol& symbol = code_->symbols[code_->variableSymbols[index++]];
    symbol.address = home.start;
    home.size = symbol.size;
    home.writable = symbol.kind == Symbol::Kind::Global;
  }
  for (size_t index = 0; const Region& home : code_->homes) {
    const Symbol& symbol = code_->symbols[code_->variableSymbols[index++]];
    std::fill(std::ranges::copy(symbol.initial, home.bytes).out, home.bytes + home.size,
              std::byte{0});
    for (const Relocation& part : symbol.relocations) {
      const uint64_t value = (code_->symbols[part.symbol].address + part.addend) >> part.shift;
      std::memcpy(home.bytes + part.offset, &value, part.size);
    }
  }
}

}  // namespace ptx
