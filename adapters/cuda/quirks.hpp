// The oddities of some drivers and GPUs that the adapter works around. docs/cuda.md lists them too.
#pragma once

namespace urchin::cu {

struct Quirks {
  /// `driverVersion` is 12040 for CUDA 12.4. Logs the quirks that apply, and calls no driver
  /// function.
  static Quirks detect(int ordinal, int driverVersion, bool hasConcurrentManagedAccess);

  /// A graph with allocation or conditional nodes, such as cuBLAS records, can be nested only by
  /// moving it into its parent, which drivers before CUDA 12.9 cannot do. We launch such a native
  /// command's graph by itself, between the commands before it and those after it.
  bool neverMoveChildGraphs = false;

  /// On a GPU without concurrent managed access, a graph's copy node cannot take managed memory by
  /// its unified address. We replay a command buffer that copies or fills shared USM.
  bool replaySharedUsmTransfers = false;

  /// On a GPU without concurrent managed access, the driver refuses prefetches and advice that
  /// name the GPU. We ignore all prefetches and advice there, with a warning.
  bool ignoreSharedUsmHints = false;
};

}  // namespace urchin::cu
