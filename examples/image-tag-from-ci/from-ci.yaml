# yaml-language-server: $schema=../../functions/interpolate/schema.json
apiVersion: fn.krmkit.dev/v1
kind: Interpolator
metadata:
  name: from-ci
  annotations:
    # `envs` both hands the variable to the container and declares it.
    config.kubernetes.io/function: "container: {image: localhost/krmkit/interpolate:v0.1.0, envs: [CI_PIPELINE_ID]}"
