// Calls each kind of signature from SYCL, and prints the sums of the results over one work-group.
// With an argument, the kernel has sub-groups that are no warps.

#include <imf-sync.h>
#include <sycl/sycl.hpp>

#include <cstdio>

struct alignas(16) Memory {
  float floats[4] = {1, 2, 3, 4};
  double doubles[2] = {5, 6};
  signed char bytes[4] = {-1, -2, -3, -4};
  _Float16 half = 7;
  unsigned short flags[2] = {};
  unsigned ticket = 0, replicas[2] = {};
  float total = 0;
  int loads = 0, votes = 0, matches = 0, copies = 0;
};

template <int SIZE> void run() {
  sycl::queue queue;
  Memory *m = new (sycl::malloc_shared<Memory>(1, queue)) Memory;
  queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1>) [[sycl::reqd_sub_group_size(SIZE)]] {
    int thread = __imf_nvvm_read_ptx_sreg_tid_x(), agree;
    __imf_nvvm_atom_add_gen_i(&m->loads, __imf_nvvm_ldg_f4((const imf_float4 *)m->floats).w +
                                             __imf_nvvm_ldu_d2((const imf_double2 *)m->doubles).y +
                                             __imf_nvvm_ldg_sc4((const imf_char4 *)m->bytes).z +
                                             __imf_nvvm_ldg_sc(m->bytes) + __imf_nvvm_ldg_h(&m->half));
    if (thread % 2) __imf_nvvm_atom_add_gen_i(&m->votes, __imf_nvvm_vote_any(thread == 1));
    __imf_nvvm_atom_add_gen_i(&m->votes, __imf_nvvm_bar0_popc(thread < 10));
    __imf_nvvm_match_all_sync_i64p(~0u, thread / 48, &agree);
    __imf_nvvm_atom_add_gen_i(&m->matches, agree);
    __imf_nvvm_atom_cas_gen_us(m->flags + 1, 0, 9);
    __imf_nvvm_atom_inc_gen_ui(&m->ticket, 9);
    __imf_nvvm_atom_sys_add_gen_f(&m->total, 0.5f);
    unsigned *replicas[] = {m->replicas, m->replicas + 1};
    __imf_multimem_red_release_sys_add_u32_each(replicas, 2, thread);
    int copy = 0;
    __imf_nvvm_memcpy((unsigned char *)&copy, (unsigned char *)&thread, sizeof copy, 4);
    __imf_nvvm_atom_max_gen_i(&m->copies, copy);
  }).wait_and_throw();
  std::printf("loads %d, votes %d, matches %d, flags %d %d, ticket %u, total %g, replicas %u %u, copies %d\n",
              m->loads, m->votes, m->matches, m->flags[0], m->flags[1], m->ticket, m->total,
              m->replicas[0], m->replicas[1], m->copies);
}

int main(int argc, char **) { argc > 1 ? run<8>() : run<32>(); }
