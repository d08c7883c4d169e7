#include "opencl/backend.hpp"

namespace urchin {
namespace {

constexpr cl::Pair<ur_sampler_addressing_mode_t, cl_uint> kAddressing[] = {
    {UR_SAMPLER_ADDRESSING_MODE_NONE, CL_ADDRESS_NONE},
    {UR_SAMPLER_ADDRESSING_MODE_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP_TO_EDGE},
    {UR_SAMPLER_ADDRESSING_MODE_CLAMP, CL_ADDRESS_CLAMP},
    {UR_SAMPLER_ADDRESSING_MODE_REPEAT, CL_ADDRESS_REPEAT},
    {UR_SAMPLER_ADDRESSING_MODE_MIRRORED_REPEAT, CL_ADDRESS_MIRRORED_REPEAT},
};

constexpr cl::Pair<ur_sampler_filter_mode_t, cl_uint> kFilters[] = {
    {UR_SAMPLER_FILTER_MODE_NEAREST, CL_FILTER_NEAREST},
    {UR_SAMPLER_FILTER_MODE_LINEAR, CL_FILTER_LINEAR},
};

}  // namespace

Status Sampler::createNative(Context& context, const ur_sampler_desc_t& desc,
                             Ref<Sampler>& sampler) {
  UR_TRY_ASSIGN(const cl_uint addressing, cl::nativeValue(kAddressing, desc.addressingMode));
  UR_TRY_ASSIGN(const cl_uint filter, cl::nativeValue(kFilters, desc.filterMode));
  auto native =
      CL_CREATE(clCreateSampler, context.native(), desc.normalizedCoords, addressing, filter);
  if (!native.ok()) {
    return native.takeStatus().because("{} and {} were asked for, with normalizedCoords {}",
                                       nameOf(desc.addressingMode), nameOf(desc.filterMode),
                                       desc.normalizedCoords);
  }
  sampler = make<Sampler>(context, desc, std::move(*native));
  return {};
}

Status Sampler::adopt(ur_native_handle_t handle, Context& context,
                      const ur_sampler_native_properties_t* properties, Ref<Sampler>& sampler) {
  UR_TRY_ASSIGN(cl_sampler native, cl::nativeFrom<cl_sampler>(handle));
  const auto ask = [&](cl_sampler_info name) {
    return CL_INFO(clGetSamplerInfo, native, name).as<cl_uint>();
  };
  UR_TRY_ASSIGN(const cl_uint normalized, ask(CL_SAMPLER_NORMALIZED_COORDS));
  UR_TRY_ASSIGN(const cl_uint addressing, ask(CL_SAMPLER_ADDRESSING_MODE));
  UR_TRY_ASSIGN(const cl_uint filter, ask(CL_SAMPLER_FILTER_MODE));
  const ur_sampler_desc_t desc{
      UR_STRUCTURE_TYPE_SAMPLER_DESC, nullptr, normalized != 0,
      cl::ourValue(kAddressing, addressing, UR_SAMPLER_ADDRESSING_MODE_NONE),
      cl::ourValue(kFilters, filter, UR_SAMPLER_FILTER_MODE_NEAREST)};
  UR_TRY_ASSIGN(auto owned, cl::Owned<cl_sampler>::import(native));
  sampler = make<Sampler>(context, desc, std::move(owned));
  return cl::finishImport(native, properties);
}

}  // namespace urchin
