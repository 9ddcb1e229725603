#define IMF_SHARED_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef cl_khr_int64_extended_atomics
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif

#if !defined(__NV_CL_C_VERSION) && \
    (__OPENCL_C_VERSION__ == 200 || \
     (__OPENCL_C_VERSION__ >= 300 && defined(__opencl_c_atomic_order_acq_rel) && \
      defined(__opencl_c_atomic_order_seq_cst) && defined(__opencl_c_atomic_scope_device)))

#define IMF_SCOPED_OR(scoped, plain) scoped
#define IMF_SCOPE_BLOCK memory_scope_work_group
#define IMF_SCOPE_DEVICE memory_scope_device
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_scope_all_devices)
#define IMF_SCOPE_SYSTEM memory_scope_all_svm_devices
#else // Nothing outside the device shares memory with a running kernel.
#define IMF_SCOPE_SYSTEM memory_scope_device
#endif
#define IMF_FENCE(scope) \
  atomic_work_item_fence(IMF_SHARED_MEMORY, memory_order_seq_cst, IMF_SCOPE_##scope)

#else // The atomics of OpenCL C 1.2 are relaxed, and span the device.

#define IMF_SCOPED_OR(scoped, plain) plain
#ifdef __NV_CL_C_VERSION // NVIDIA's mem_fence need not reach beyond the work-group.
#define IMF_MEMBAR_BLOCK "membar.cta;"
#define IMF_MEMBAR_DEVICE "membar.gl;"
#define IMF_MEMBAR_SYSTEM "membar.sys;"
#define IMF_FENCE(scope) ({ __asm__ volatile(IMF_MEMBAR_##scope ::: "memory"); })
#else
#define IMF_FENCE(scope) mem_fence(IMF_SHARED_MEMORY)
#endif

#endif
