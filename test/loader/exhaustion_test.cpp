#include "support/opencl.hpp"

namespace {

class Exhaustion : public OpenCl {
 protected:
  static constexpr size_t kLarge = fake::kLargestOpenClBuffer;

  void SetUp() override {
    OpenCl::SetUp();
    start();
  }

  /// Takes all the memory that the driver has left.
  std::vector<void*> takeAll(ur_context_handle_t from, size_t size) const {
    std::vector<void*> blocks;
    for (void* block = nullptr;
         urUSMDeviceAlloc(from, device, nullptr, nullptr, size, &block) == UR_RESULT_SUCCESS;)
      blocks.push_back(block);
    return blocks;
  }

  static void freeAll(ur_context_handle_t from, const std::vector<void*>& blocks) {
    for (void* block : blocks) EXPECT_OK(urUSMFree(from, block));
  }
};

TEST_F(Exhaustion, IdleBlocksOfEveryContextMakeRoom) {
  ur_context_handle_t other = nullptr;
  ASSERT_OK(urContextCreate(1, &device, nullptr, &other));
  const std::pair<ur_context_handle_t, size_t> rounds[] = {
      {context, kLarge / 2}, {context, kLarge}, {other, kLarge}};
  for (const auto& [from, size] : rounds) {
    const auto blocks = takeAll(from, size);
    EXPECT_EQ(blocks.size(), fake::kOpenClMemory / size);
    freeAll(from, blocks);
  }
  EXPECT_OK(urContextRelease(other));
}

TEST_F(Exhaustion, OnlyTheFinalFailureIsLoggedAndItGivesTheSizes) {
  freeAll(context, takeAll(context, kLarge / 2));
  const Recorder& heard = listen(adapter);
  freeAll(context, takeAll(context, kLarge));
  EXPECT_THAT(heard.texts(),
              ElementsAre(Says("<OPENCL>[ERROR]: urUSMDeviceAlloc failed", std::to_string(kLarge),
                               std::to_string(fake::kOpenClMemory))));
}

}  // namespace
