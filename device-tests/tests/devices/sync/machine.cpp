// Calls asynchronous copies, a barrier object, clusters, address-space tests and the clock from SYCL,
// and prints the sums of the results over two work-groups.

#define IMF_ALLOW_POLLING
#include <imf-sync.h>
#include <sycl/sycl.hpp>

#include <cstdio>

struct alignas(16) Memory {
  int source[4] = {1, 2, 3, 4};
  int copied = 0, phases = 0, indices = 0, sizes = 0, spaces = 0, ticks = 0;
};

int main() {
  sycl::queue queue;
  Memory *m = new (sycl::malloc_shared<Memory>(1, queue)) Memory;
  queue.submit([&](sycl::handler &handler) {
    sycl::local_accessor<sycl::int4> tile(128, handler);
    sycl::local_accessor<long> barrier(1, handler);
    handler.parallel_for(sycl::nd_range<1>(128, 64), [=](sycl::nd_item<1> item) {
      long long start = __imf_nvvm_read_ptx_sreg_clock64();
      int thread = item.get_local_id(0);
      if (thread == 0) __imf_nvvm_mbarrier_init_shared(&barrier[0], 64);
      __imf_nvvm_bar_sync(0);
      __imf_nvvm_cp_async_cg_shared_global_16(&tile[thread], m->source, 12);
      __imf_nvvm_cp_async_ca_shared_global_4(&tile[64 + thread], m->source);
      __imf_nvvm_cp_async_mbarrier_arrive(&barrier[0]);
      long state = __imf_nvvm_mbarrier_arrive(&barrier[0]);
      __imf_nvvm_barrier_cluster_arrive();
      __imf_nvvm_barrier_cluster_wait();
      __imf_nvvm_atom_add_gen_i(&m->phases, __imf_nvvm_mbarrier_test_wait(&barrier[0], state));
      int *other = static_cast<int *>(__imf_nvvm_mapa(&tile[63 - thread], 0));
      __imf_nvvm_atom_add_gen_i(&m->copied, other[0] + other[1] + other[2] + other[3] + other[4 * 64]);
      __imf_nvvm_atom_add_gen_i(&m->indices, __imf_nvvm_read_ptx_sreg_clusterid_x());
      __imf_nvvm_atom_add_gen_i(&m->sizes, __imf_nvvm_read_ptx_sreg_nclusterid_x());
      auto *local = barrier.get_multi_ptr<sycl::access::decorated::yes>().get_decorated();
      __imf_nvvm_atom_add_gen_i(&m->spaces, __imf_nvvm_isspacep_shared(local) - __imf_nvvm_isspacep_global(local));
      __imf_nvvm_nanosleep(100);
      __imf_nvvm_atom_add_gen_i(&m->ticks, __imf_nvvm_read_ptx_sreg_clock64() > start);
    });
  }).wait_and_throw();
  std::printf("copied %d, phases %d, clusters %d %d, spaces %d, ticks %d\n", m->copied, m->phases,
              m->indices, m->sizes, m->spaces, m->ticks);
}
