// What is particular to Mesa's OpenCL driver. See docs/rusticl.md.
#pragma once

#include "core/adapter.hpp"

namespace urchin::cl {

/// Moves its platform to the end, so that other devices have the same numbers with and without it.
/// In a SYCL program that has not opted in, removes it and adds the reason.
void withholdRusticl(std::vector<Ref<Platform>>& platforms, std::vector<Reason>& reasons);

/// The SPIR-V in one of its program binaries. Empty for any other binary.
std::string_view spirvInRusticlBinary(std::string_view binary);

/// Lines that say why it may have refused to build the modules, since its own log names only the
/// first instruction that it did not expect, or nothing. Empty for any other driver's device.
std::string explainRusticlBuild(const Device& device, std::span<const std::string_view> modules);

}  // namespace urchin::cl
