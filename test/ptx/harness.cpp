#include "harness.hpp"

#include <cstring>

namespace ptx::test {

std::string kernelWith(const std::string& body, const std::string& before) {
  return kHeader + before +
         ".visible .entry k(.param .u64 out) {"
         ".reg .pred %p<8>; .reg .b16 %h<8>; .reg .b32 %r<8>, %t, %b, %n;"
         ".reg .b64 %d<8>, %out, %mine;"
         "ld.param.u64 %out, [out]; mov.u32 %t, %tid.x; mov.u32 %b, %ctaid.x; mov.u32 %n, %ntid.x;"
         "mad.lo.u32 %n, %n, %b, %t; mad.wide.u32 %mine, %n, 4, %out;\n" +
         body + "\nret; }\n";
}

Rig::Rig(const std::vector<std::string>& sources) : module(sources) {
  std::vector<Region> homes;
  for (const Variable& variable : module.variables()) {
    std::byte* bytes = variables_.emplace_back(variable.size, std::byte{0xEE}).data();
    homes.push_back({0x100000 * (homes.size() + 1), variable.size, bytes});
  }
  module.place(homes);
}

Rig::Rig(const std::string& body, const std::string& before)
    : Rig(std::vector{kernelWith(body, before)}) {}

Grid Rig::launch(const Shape& shape) {
  std::vector<std::byte> parameters(sizeof kMemory);
  std::memcpy(parameters.data(), &kMemory, sizeof kMemory);
  return {module, 0, shape, parameters, *this};
}

Words Rig::run(size_t count, const Shape& shape) {
  EXPECT_TRUE(launch(shape).run(100'000'000)) << "the kernel does not end";
  return {words.data(), words.data() + count};
}

testing::AssertionResult Rig::faults(Fault::Kind kind, const std::string& text,
                                     const Shape& shape) {
  try {
    run(0, shape);
  } catch (const Fault& fault) {
    if (fault.kind == kind && std::strstr(fault.what(), text.c_str()))
      return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "a fault of kind " << static_cast<int>(fault.kind) << ": " << fault.what();
  }
  return testing::AssertionFailure() << "no fault";
}

std::optional<Region> Rig::region(uint64_t address) {
  const size_t size = words.size() * sizeof words[0];
  for (const uint64_t start : {kMemory, kReadOnlyView})
    if (address - start < size)
      return Region{start, size, reinterpret_cast<std::byte*>(words.data()), start == kMemory};
  return std::nullopt;
}

std::optional<Surface> Rig::surface(uint64_t handle) {
  if (handle != kSurface) return std::nullopt;
  return Surface{reinterpret_cast<std::byte*>(words.data()), {4, 3, 2}, sizeof words[0]};
}

}  // namespace ptx::test
