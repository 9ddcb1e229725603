// Where the hand of a robot's arm is, in one of many poses.
#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>

constexpr int JOINTS = 24;

// Writes the hand's distance, bearing and elevation.
EIGEN_DEVICE_FUNC inline void reach(int pose, float *polar) {
  Eigen::Matrix3f turn = Eigen::Matrix3f::Identity();
  Eigen::Vector3f hand = Eigen::Vector3f::Zero();
  for (int joint = 0; joint < JOINTS; joint++) {
    Eigen::Vector3f axis = Eigen::Vector3f(1, joint % 3, 0.25f * joint).normalized();
    float angle = std::sin(0.001f * (pose % 5000) * (joint + 1));
    turn = turn * Eigen::AngleAxisf(angle, axis).toRotationMatrix();
    hand += turn * Eigen::Vector3f(0, std::exp(-0.1f * joint), 0.2f);
  }
  polar[0] = hand.norm();
  polar[1] = std::atan2(hand.y(), hand.x());
  polar[2] = std::asin(hand.z() / polar[0]);
}
