// scatter_add. An accumulator is large, so only outputs with many values get one.
#pragma once

#include "estimate.hpp"
#include "launch.hpp"

namespace imf::sums {

template <class T, class Index> struct Scatter {
  // How many values are worth an accumulator.
  static constexpr unsigned many = sizeof(T) == 8 ? 128 : 32;

  const T *x;
  const Index *index;
  size_t n;
  Result<T> *out;
  size_t outputs;
  size_t *bad_indices;
  long long *bad = nullptr;

  // Whether index i is in range. If not, it is counted.
  IMF_SUM_DEVICE bool admits(size_t i) const {
    if (size_t(index[i]) < outputs) return true;
    __imf_nvvm_atom_add_gen_ll(bad, 1);
    return false;
  }

  // Whether all indices were in range. The thread of output 0 reports how many were not.
  IMF_SUM_DEVICE bool may_write(size_t output) const {
    if (output == 0 && bad_indices) *bad_indices = size_t(*bad);
    return *bad == 0 && output < outputs;
  }

  IMF_SUM_DEVICE void finish(size_t output, Accumulator<T> *total) const {
    add(total, out[output]);
    out[output] = result(total);
  }
};

// Each output has an accumulator, which takes its values by atomics. Few outputs have several
// copies of each, so that few threads meet.
template <class T, class Index> struct Dense : Scatter<T, Index> {
  struct Add {};
  struct Merge {};
  struct Round {};

  Accumulator<T> *totals = nullptr;
  // A power of two.
  size_t copies = 1;

  const long long *submit(Work &work) {
    const size_t n = this->n, outputs = this->outputs;
    while (outputs > 0 && outputs <= 1024 / copies && outputs * copies < n / 1024) copies *= 2;
    const size_t count = outputs * copies, bytes = count * sizeof *totals + sizeof *this->bad;
    if (!(totals = static_cast<Accumulator<T> *>(work.allocate(bytes)))) return nullptr;
    work.clear(totals, bytes);
    this->bad = reinterpret_cast<long long *>(totals + count);
    for_each<Add>(work, n, *this);
    for_each<Merge>(work, (count - outputs) * word_count<T>, *this);
    for_each<Round>(work, std::max<size_t>(outputs, 1), *this);
    return this->bad;
  }

  IMF_SUM_DEVICE void step(Add, size_t i) const {
    if (!this->admits(i)) return;
    const size_t copy = (i & (copies - 1)) * this->outputs;
    atomic_add(totals + copy + size_t(this->index[i]), widened(this->x + i));
  }

  // Word i of the copies after the first.
  IMF_SUM_DEVICE void step(Merge, size_t i) const {
    const unsigned total = unsigned(i) / word_count<T>, place = unsigned(i) % word_count<T>;
    const imf_sum_word word = totals[this->outputs + total].words[place];
    if (word)
      __imf_nvvm_atom_add_gen_ll(&totals[total % unsigned(this->outputs)].words[place], word);
  }

  IMF_SUM_DEVICE void step(Round, size_t output) const {
    if (this->may_write(output)) this->finish(output, totals + output);
  }
};

// Each output has a list of its values, which one thread estimates. An output whose list turns out
// too long is crowded, and gets an accumulator after all.
template <class T, class Index> struct Sparse : Scatter<T, Index> {
  using Scatter<T, Index>::many;
  using Estimate = sums::Estimate<Result<T>, 1>;
  struct Link {};
  struct Add {};
  struct Round {};
  struct Shared {
    Spares<T> spares;
    Undecided undecided;
  };
  // Value i is node i + 1, and a list ends in 0.
  struct alignas(16) Node {
    long long next;
    Result<T> value;
  };
  struct Crowded {
    Accumulator<T> total;
    size_t output;
  };

  Node *nodes = nullptr;
  Crowded *crowded = nullptr;
  long long *crowded_count = nullptr;
  // For each output its first node, or ~k once it is crowded[k].
  long long *heads = nullptr;

  const long long *submit(Work &work) {
    const size_t n = this->n, most_crowded = n / many;
    // No device has half of all addresses, so a size that would wrap fails as any too large one
    // does.
    const size_t zeros = (2 + std::min(this->outputs, SIZE_MAX / 16)) * sizeof *heads;
    const size_t bytes = n * sizeof *nodes + most_crowded * sizeof *crowded + zeros;
    if (!(nodes = static_cast<Node *>(work.allocate(bytes)))) return nullptr;
    crowded = reinterpret_cast<Crowded *>(nodes + n);
    this->bad = reinterpret_cast<long long *>(crowded + most_crowded);
    crowded_count = this->bad + 1;
    heads = this->bad + 2;
    work.clear(this->bad, zeros);
    for_each<Link>(work, n, *this);
    for_each_block(work, quotient_up(this->outputs, threads), *this);
    if (most_crowded) for_each<Add>(work, n, *this);
    for_each<Round>(work, most_crowded, *this);
    return this->bad;
  }

  IMF_SUM_DEVICE void step(Link, size_t i) const {
    if (!this->admits(i)) return;
    const long long next = __imf_nvvm_atom_xchg_gen_ll(heads + size_t(this->index[i]), i + 1);
    nodes[i] = {next, widened(this->x + i)};
  }

  IMF_SUM_DEVICE void task(Shared &shared, size_t block) const {
    const size_t first = block * threads, output = first + thread_index();
    const bool is_undecided = this->may_write(output) && !walk(output);
    const unsigned count = shared.undecided.gather(is_undecided);
    if (count == 0) return;
    shared.spares.for_each(count, [&](unsigned i, Accumulator<T> *total) {
      const size_t output = first + shared.undecided[i];
      for (long long at = heads[output]; at; at = nodes[at - 1].next)
        add(total, nodes[at - 1].value);
      this->finish(output, total);
    });
    __imf_syncthreads();
  }

  // Rounds an output, or finds it crowded. It gives false if it could do neither.
  IMF_SUM_DEVICE bool walk(size_t output) const {
    constexpr unsigned room = many == 128 ? 7 : 5;
    Estimate estimate = Estimate::empty();
    const auto add = [&](Result<T> value) {
      estimate.add({{{with_bits<typename Estimate::Term::Word>(value)}}}, room);
    };
    long long at = heads[output];
    add(this->out[output]);
    for (unsigned terms = 1; at && terms < many; terms++) {
      const Node node = nodes[at - 1];
      add(node.value);
      at = node.next;
    }
    if (!at) return estimate.round(this->out + output, room);
    const long long k = __imf_nvvm_atom_add_gen_ll(crowded_count, 1);
    for (imf_sum_word &word : crowded[k].total.words) word = 0;
    crowded[k].output = output;
    heads[output] = ~k;
    return true;
  }

  IMF_SUM_DEVICE void step(Add, size_t i) const {
    if (*crowded_count == 0) return;
    const long long head = heads[size_t(this->index[i])];
    if (head < 0) atomic_add(&crowded[~head].total, nodes[i].value);
  }

  IMF_SUM_DEVICE void step(Round, size_t k) const {
    if (k < size_t(*crowded_count)) this->finish(crowded[k].output, &crowded[k].total);
  }
};

template <class T, class Index> Outcome scatter(Queue queue, const Scatter<T, Index> &job) {
  Work work(queue);
  if (!is_usable(job.x, job.n > 0) || !is_usable(job.index, job.n > 0) ||
      !is_usable(job.out, job.outputs > 0) || !is_usable(job.bad_indices, job.bad_indices))
    return work.refuse(unusable);
  if (job.n >= most_terms) return work.refuse(too_long);
  const bool is_dense = job.outputs <= std::max<size_t>(job.n / (job.many / 2), 1024);
  const long long *bad =
      is_dense ? Dense<T, Index>{job}.submit(work) : Sparse<T, Index>{job}.submit(work);
  if (!job.bad_indices && work.read(bad) != 0)
    return work.refuse("imf: an index of scatter_add is out of range");
  return work.finish();
}

} // namespace imf::sums
