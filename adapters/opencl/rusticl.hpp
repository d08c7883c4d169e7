// What is particular to Mesa's OpenCL driver. See docs/rusticl.md.
#pragma once

#include "core/adapter.hpp"

namespace urchin::cl {

/// Moves rusticl's platform to the end, so that other devices have the same numbers with and
/// without it. In a SYCL program that has not opted in, removes the platform and adds the reason.
void withholdRusticl(std::vector<Ref<Platform>>& platforms, std::vector<DiscoveryReason>& reasons);

/// Returns the SPIR-V inside a rusticl program binary, or an empty view for any other binary.
std::string_view spirvInRusticlBinary(std::string_view binary);

/// Returns lines that say why rusticl may have refused to build the modules. Empty unless the
/// device has `Quirks::buildLogOmitsReason`.
std::string explainRusticlBuild(const Device& device, std::span<const std::string_view> modules);

}  // namespace urchin::cl
