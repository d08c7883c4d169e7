#include "tools/doctor/images/image_choice.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "core/spirv/words.hpp"
#include "tools/devices/runtime.hpp"

namespace urchin::tools::doctor {
namespace {

/// What the SYCL runtime checks before it builds a kernel for a device.
class DeviceAspects {
 public:
  explicit DeviceAspects(const FoundDevice& device)
      : extensions_(ask(device, UR_DEVICE_INFO_EXTENSIONS).text()),
        hasEsimd_(ask(device, UR_DEVICE_INFO_ESIMD_SUPPORT).as<ur_bool_t>()) {
    const std::string sizes = ask(device, UR_DEVICE_INFO_SUB_GROUP_SIZES_INTEL).bytes;
    subGroupSizes_.resize(sizes.size() / sizeof(uint32_t));
    std::copy_n(sizes.data(), subGroupSizes_.size() * sizeof(uint32_t),
                reinterpret_cast<char*>(subGroupSizes_.data()));
  }

  bool hasCapability(uint32_t capability) const {
    switch (capability) {
      case spirv::kFloat16BufferCapability:
      case spirv::kFloat16Capability: return lists("cl_khr_fp16");
      case spirv::kFloat64Capability: return lists("cl_khr_fp64");
      case spirv::kInt64AtomicsCapability: return lists("cl_khr_int64_base_atomics");
      case spirv::kVectorComputeCapability: return hasEsimd_;
      default: return true;
    }
  }
  bool hasSubGroupSize(uint32_t size) const {
    return std::ranges::count(subGroupSizes_, size) != 0;
  }

 private:
  static QueryAnswer ask(const FoundDevice& device, ur_device_info_t query) {
    return QueryAnswer(UR_FUNCTION(urDeviceGetInfo), device.handle, query);
  }
  bool lists(std::string_view extension) const {
    return std::ranges::count(split(extensions_, " "), extension) != 0;
  }

  std::string extensions_;
  bool hasEsimd_;
  std::vector<uint32_t> subGroupSizes_;
};

/// Reads the declarations of a SPIR-V module.
void examineSpirv(std::string_view module, const DeviceAspects& aspects, ChosenImage& chosen) {
  using namespace spirv;
  const Words words(module);
  for (size_t at = kHeaderWords; words.lengthAt(at) != 0; at += words.lengthAt(at)) {
    const uint32_t opcode = words.opcodeAt(at);
    const size_t end = at + words.lengthAt(at);
    if (opcode == OpFunction) break;
    if (opcode == OpEntryPoint && chosen.kernel.empty())
      chosen.kernel = words.textBetween(at + 3, end);
    if ((opcode == OpCapability && !aspects.hasCapability(words[at + 1])) ||
        (opcode == OpExecutionMode && words[at + 2] == kSubgroupSize &&
         !aspects.hasSubGroupSize(words[at + 3])))
      chosen.doubt = std::max(chosen.doubt, Doubt::OptionalFeature);
    // Imports whose names start with `__spirv_` are built-ins, which the driver supplies.
    if (opcode == OpDecorate && words[at + 2] == kLinkageAttributes &&
        words[end - 1] == kImportLinkage && !words.textBetween(at + 3, end).starts_with("__spirv_"))
      chosen.doubt = Doubt::Imports;
  }
}

}  // namespace

Result<std::vector<ChosenImage>> chooseImages(const std::string& path,
                                              const std::vector<DeviceImage>& images,
                                              const FoundDevice& device) {
  constexpr size_t kMostImages = 8;
  const DeviceAspects aspects(device);
  std::vector<ChosenImage> all;
  Doubt least = Doubt::Imports;
  for (const DeviceImage& image : images) {
    ChosenImage candidate{image};
    if (image.target == UR_DEVICE_BINARY_TARGET_SPIRV64) {
      UR_TRY_ASSIGN(const std::string module, readDeviceImage(path, image));
      examineSpirv(module, aspects, candidate);
      if (candidate.kernel.empty()) continue;
    }
    least = std::min(least, candidate.doubt);
    all.push_back(std::move(candidate));
  }
  std::erase_if(all, [&](const ChosenImage& each) { return each.doubt != least; });
  std::ranges::stable_sort(all, {}, [](const ChosenImage& each) { return each.image.size; });
  std::vector<ChosenImage> chosen(std::min(all.size(), kMostImages));
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = all[i * all.size() / chosen.size()];
  return chosen;
}

}  // namespace urchin::tools::doctor
