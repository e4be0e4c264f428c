export default () => (): void => {};
