# An hourly run into a store on S3. Put in your image and bucket, then:
#   kubectl create configmap newsbeam-feeds --from-file=feeds.opml
#   kubectl create secret generic newsbeam-aws --from-env-file=aws.env
#   kubectl apply -f deploy/cronjob.yaml
apiVersion: batch/v1
kind: CronJob
metadata:
  name: newsbeam
spec:
  schedule: "7 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 3000
      backoffLimit: 0 # the next run finishes the work
      template:
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          containers:
            - name: newsbeam
              image: registry.example/newsbeam:0.1.0
              # The number of workers is named because a container sees all the node's cores.
              args: [run, /feeds/feeds.opml, --output, "s3://my-bucket/store", --wait-for-lock, --workers, "1"]
              envFrom:
                - secretRef: {name: newsbeam-aws}
              resources:
                requests: {cpu: "1", memory: 1Gi}
                limits: {memory: 4Gi}
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
                seccompProfile: {type: RuntimeDefault}
              volumeMounts:
                - {name: feeds, mountPath: /feeds, readOnly: true}
                - {name: tmp, mountPath: /tmp}
          volumes:
            - name: feeds
              configMap: {name: newsbeam-feeds}
            - name: tmp
              emptyDir: {}
