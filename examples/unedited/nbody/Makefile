NVCCFLAGS = -O3 -arch=sm_90 -use_fast_math -Xcompiler -ffast-math
SYCLFLAGS = -O3 -fsycl -ffast-math -Wall -Werror

cuda: nbody.cu galaxy.h
	nvcc $(NVCCFLAGS) $< -o $@

sycl: nbody.o
	icpx $(SYCLFLAGS) $^ -o $@

nbody.o: nbody.cpp galaxy.h
	icpx $(SYCLFLAGS) -c $<
