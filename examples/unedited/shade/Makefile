cuda: shade.cu vector.cuh
	nvcc -O3 -arch=sm_90 $< -o $@

opencl: shade.c
	$(CC) -O2 -Wall -Werror $< -lOpenCL -o $@
