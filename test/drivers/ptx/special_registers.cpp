// The read-only registers that tell a thread where and when it runs.
#include "ptx/memory.hpp"
#include "ptx/statement.hpp"

namespace ptx {
namespace {

using Reader = uint64_t (*)(const Thread&, size_t axis);

template <Reader reader>
const Instruction* readRegister(const Instruction* at, Thread& thread) {
  return thread.produce(at, reader(thread, at->constants[1]));
}

const Shape& shapeOf(const Thread& thread) { return thread.launch->shape; }

uint64_t workspace(const Thread& thread) {
  return shapeOf(thread).cooperative ? kWorkspaceAddress : 0;
}

struct Row {
  std::string_view name;
  Handler read;
};

#define PTX_REGISTER(name, value)                                                         \
  Row {                                                                                   \
    name, readRegister<+[]([[maybe_unused]] const Thread& thread,                         \
                           [[maybe_unused]] size_t axis) -> uint64_t { return (value); }> \
  }

constexpr std::array kVectorRegisters{
    PTX_REGISTER("%tid", thread.index[axis]),
    PTX_REGISTER("%ntid", shapeOf(thread).block[axis]),
    PTX_REGISTER("%ctaid", thread.block->index[axis]),
    PTX_REGISTER("%nctaid", shapeOf(thread).grid[axis]),
    PTX_REGISTER("%clusterid", thread.block->index[axis] / shapeOf(thread).cluster[axis]),
    PTX_REGISTER("%nclusterid", shapeOf(thread).grid[axis] / shapeOf(thread).cluster[axis]),
    PTX_REGISTER("%cluster_ctaid", thread.block->index[axis] % shapeOf(thread).cluster[axis]),
    PTX_REGISTER("%cluster_nctaid", shapeOf(thread).cluster[axis]),
};

constexpr std::array kScalarRegisters{
    PTX_REGISTER("WARP_SZ", kWarpSize),
    PTX_REGISTER("%laneid", thread.lane),
    PTX_REGISTER("%warpid", thread.warp - thread.block->warps.data()),
    PTX_REGISTER("%nwarpid", 64),
    PTX_REGISTER("%smid", 0),
    PTX_REGISTER("%nsmid", 1),
    PTX_REGISTER("%lanemask_eq", thread.laneBit()),
    PTX_REGISTER("%lanemask_lt", lowBits(thread.lane)),
    PTX_REGISTER("%lanemask_le", lowBits(thread.lane + 1)),
    PTX_REGISTER("%lanemask_ge", ~lowBits(thread.lane)),
    PTX_REGISTER("%lanemask_gt", ~lowBits(thread.lane + 1)),
    PTX_REGISTER("%cluster_ctarank", thread.block - thread.block->cluster->blocks.data()),
    PTX_REGISTER("%cluster_nctarank", thread.block->cluster->blocks.size()),
    PTX_REGISTER("%is_explicit_cluster", thread.block->cluster->blocks.size() > 1),
    PTX_REGISTER("%dynamic_smem_size", shapeOf(thread).dynamicSharedBytes),
    PTX_REGISTER("%total_smem_size", thread.block->shared.size()),
    PTX_REGISTER("%clock", ++thread.launch->clock),
    PTX_REGISTER("%clock64", ++thread.launch->clock),
    PTX_REGISTER("%clock_hi", thread.launch->clock >> 32),
    PTX_REGISTER("%globaltimer", thread.launch->machine.nanoseconds()),
    PTX_REGISTER("%globaltimer_lo", thread.launch->machine.nanoseconds()),
    PTX_REGISTER("%globaltimer_hi", thread.launch->machine.nanoseconds() >> 32),
    // A root group's barrier finds its counter through these two, and traps if they are zero.
    PTX_REGISTER("%envreg1", workspace(thread) >> 32),
    PTX_REGISTER("%envreg2", workspace(thread)),
};

#undef PTX_REGISTER

}  // namespace

std::optional<SpecialRegister> findSpecialRegister(std::string_view name) {
  for (const Row& row : kScalarRegisters)
    if (row.name == name) return SpecialRegister{row.read, 0};
  for (uint64_t axis = 0; const std::string_view suffix : {".x", ".y", ".z"}) {
    for (const Row& row : kVectorRegisters)
      if (name.starts_with(row.name) && name.substr(row.name.size()) == suffix)
        return SpecialRegister{row.read, axis};
    ++axis;
  }
  return std::nullopt;
}

}  // namespace ptx
