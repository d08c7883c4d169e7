#include "cuda/metadata.hpp"

#include "base/extent.hpp"
#include "base/text.hpp"

namespace urchin::cu {
namespace {

/// Returns a byte array's contents. They follow a 64-bit length in bits, which `entry.size`
/// includes.
Result<std::string_view> payloadOf(const ur_program_metadata_t& entry) {
  if (numberIn(entry.type) != UR_PROGRAM_METADATA_TYPE_BYTE_ARRAY || !entry.value.pData ||
      entry.size <= sizeof(uint64_t))
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "it is not a byte array with a length and contents");
  UR_TRY(checkAddressable(entry.size));
  uint64_t bits = 0;
  std::memcpy(&bits, entry.value.pData, sizeof bits);
  const size_t bytes = entry.size - sizeof bits;
  if (bits / 8 > bytes) {
    return fail(UR_RESULT_ERROR_INVALID_VALUE,
                "it is cut short: its length is {} bits, and {} bytes follow", bits, bytes);
  }
  return std::string_view(static_cast<const char*>(entry.value.pData) + sizeof bits, bytes);
}

Result<uint64_t> numberOf(const ur_program_metadata_t& entry, uint64_t most) {
  const uint32_t type = numberIn(entry.type);
  if (type == UR_PROGRAM_METADATA_TYPE_UINT32) return uint64_t{entry.value.data32};
  if (type != UR_PROGRAM_METADATA_TYPE_UINT64)
    return fail(UR_RESULT_ERROR_INVALID_VALUE, "its type is {}, not a number", nameOf(entry.type));
  if (entry.value.data64 <= most) return entry.value.data64;
  return fail(UR_RESULT_ERROR_INVALID_VALUE, "it is {}, and may be at most {}", entry.value.data64,
              most);
}

Result<Size3> sizesOf(const ur_program_metadata_t& entry) {
  UR_TRY_ASSIGN(const std::string_view bytes, payloadOf(entry));
  std::array<uint32_t, 3> sides{1, 1, 1};
  if (bytes.size() > sizeof sides || bytes.size() % sizeof(uint32_t) != 0)
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "its {} bytes are not 1 to 3 sizes",
                bytes.size());
  std::memcpy(sides.data(), bytes.data(), bytes.size());
  if (std::ranges::count(sides, 0) != 0)
    return fail(UR_RESULT_ERROR_INVALID_WORK_GROUP_SIZE, "a size is 0");
  return Size3{sides[0], sides[1], sides[2]};
}

Status readEntry(const ur_program_metadata_t& entry, Metadata& metadata) {
  const std::string_view name = entry.pName;
  const size_t at = name.rfind('@');
  if (at == name.npos) return {};
  const std::string subject(name.substr(0, at));
  const std::string_view tag = name.substr(at + 1);
  if (tag == "reqd_work_group_size") {
    UR_TRY_ASSIGN(metadata.kernels[subject].requiredGroup, sizesOf(entry));
  } else if (tag == "max_work_group_size") {
    UR_TRY_ASSIGN(metadata.kernels[subject].largestGroup, sizesOf(entry));
  } else if (tag == "max_linear_work_group_size") {
    UR_TRY_ASSIGN(metadata.kernels[subject].largestLinearGroup, numberOf(entry, SIZE_MAX));
  } else if (tag == "reqd_sub_group_size") {
    UR_TRY_ASSIGN(metadata.kernels[subject].subGroup, numberOf(entry, UINT32_MAX));
  } else if (tag == "work_group_num_dim") {
    UR_TRY_ASSIGN(metadata.kernels[subject].groupDimensions, numberOf(entry, UINT32_MAX));
  } else if (tag == "global_id_mapping") {
    UR_TRY_ASSIGN(metadata.globals[subject], payloadOf(entry));
  }
  return {};
}

}  // namespace

Result<Metadata> Metadata::read(const ur_program_properties_t* properties) {
  Metadata metadata;
  if (!properties || properties->count == 0) return metadata;
  if (!properties->pMetadatas) {
    return fail(UR_RESULT_ERROR_INVALID_NULL_POINTER, "pMetadatas is null, and its count is {}",
                properties->count);
  }
  for (const auto& entry : std::span(properties->pMetadatas, properties->count)) {
    if (!entry.pName)
      return fail(UR_RESULT_ERROR_INVALID_NULL_POINTER, "an entry of the metadata has no name");
    if (Status status = readEntry(entry, metadata); !status.ok())
      return std::move(status).because("that was the metadata {}", quote(entry.pName));
  }
  return metadata;
}

}  // namespace urchin::cu
